package org.latens.options.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FlagsTest {
  @Test
  void settingsBecomeFlags() {
    assertThat(Flags.spell("`topLabels` leaves nothing (`idColumn` names another)"))
        .isEqualTo("--top-labels leaves nothing (--id names another)");
  }

  @Test
  void usersTextStaysAsItIs() {
    assertThat(Flags.spell("a`sheet`.csv: \"$1 `kept`\" is no number; pass `missingValues`"))
        .isEqualTo("a`sheet`.csv: \"$1 `kept`\" is no number; pass --missing");
  }
}
