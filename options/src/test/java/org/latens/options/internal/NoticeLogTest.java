package org.latens.options.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.latens.core.Notice;

class NoticeLogTest {
  private final List<String> shown = new ArrayList<>();
  private final NoticeLog log = new NoticeLog(notice -> shown.add(notice.toString()));

  @BeforeEach
  void hear() {
    for (int k = 1; k <= 3; k++) {
      log.add(Notice.routine("reading", "read %d", k));
    }
    log.add(Notice.choice("chose"));
    for (int k = 1; k <= 4; k++) {
      log.add(Notice.routine("types", "type %d", k));
    }
    log.add(Notice.warning("beware"));
    log.add(Notice.warning("beware"));
  }

  @Test
  void whatChangesTheResultIsShownAtOnceAndALongTopicIsFoldedAfterIt() {
    assertThat(shown).containsExactly("chose", "beware");
    log.showFolded("s.json");
    log.showAll();
    assertThat(shown)
        .containsExactly(
            "chose", "beware", "read 1", "read 2", "read 3", "4 notices on types are in s.json.");
    assertThat(log.heard()).hasSize(10).first().hasToString("read 1");
  }

  @Test
  void nothingIsFoldedIfNoFileHasIt() {
    log.showAll();
    assertThat(shown).hasSize(9).endsWith("type 1", "type 2", "type 3", "type 4");
  }

  @Test
  void aLongJobShowsShortTopicsEarlyAndOnce() {
    log.showBrief();
    assertThat(shown).containsExactly("chose", "beware", "read 1", "read 2", "read 3");
    log.showFolded("s.json");
    assertThat(shown).hasSize(6).endsWith("4 notices on types are in s.json.");
  }

  @Test
  void aRoutineNoticeAfterTheEndIsNotHeld() {
    log.showFolded("s.json");
    log.add(Notice.routine("types", "late"));
    assertThat(shown).endsWith("late");
  }
}
