package org.latens.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;
import static org.latens.core.Notice.Level.CHOICE;
import static org.latens.core.Notice.Level.ROUTINE;
import static org.latens.core.Notice.Level.WARNING;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.latens.core.InputException;
import org.latens.core.Notice;

class NoticesTest extends Reads {
  private List<Notice> heard(String table) {
    List<Notice> heard = new ArrayList<>();
    DataFiles.readTagged(csv(table), DEFAULTS, heard::add);
    return heard;
  }

  @Test
  void eachNoticeHasItsLevelAndItsSettings() {
    assertThat(heard("x,`day`,tags\n1.5,2024-01-02,a\n2.5,2024-01-03,NA\n"))
        .extracting(Notice::level, notice -> notice.message().settings())
        .containsExactlyInAnyOrder(
            tuple(ROUTINE, List.of("tagColumn", "labelColumns")),
            tuple(CHOICE, List.of("kept")),
            tuple(WARNING, List.of("missingValues")),
            tuple(ROUTINE, List.of()));
  }

  @Test
  void takingTagsFromAnotherNameIsAChoice() {
    assertThat(heard("x,label\n1.5,a\n2.5,b\n"))
        .extracting(Notice::level)
        .containsExactly(CHOICE, ROUTINE);
  }

  @Test
  void anErrorKeepsItsSettingsUnderTheNameOfItsPlace() {
    InputException refusal =
        catchThrowableOfType(InputException.class, () -> heard("x,tags\n1,\"{\"\"a\"\": 1}\"\n"));
    assertThat(refusal.message().settings()).containsExactly("labelColumns");
    assertThat(refusal).hasMessageContaining("line 2");
  }
}
