package org.latens.options.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.latens.core.Notice;

class FlagsTest {
  @Test
  void settingsBecomeFlags() {
    assertThat(Flags.line(Notice.choice("`topLabels` leaves nothing (`idColumn` names another)")))
        .isEqualTo("--top-labels leaves nothing (--id names another)");
  }

  @Test
  void aWarningIsMarkedAndUsersTextStaysAsItIs() {
    Notice notice = Notice.warning("%s is no number; pass `missingValues`", "5\" $1 `kept`");
    assertThat(Flags.line(notice.from("`sheet`.csv")))
        .isEqualTo("warning: `sheet`.csv: 5\" $1 `kept` is no number; pass --missing");
  }
}
