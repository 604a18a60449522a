package org.latens.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessageTest {
  private static String shouted(Message message) {
    return message.spelt(setting -> setting.toUpperCase(Locale.ROOT));
  }

  @Test
  void aTemplateNamesSettingsAndFormatsItsArguments() {
    Message message = Message.of("`kept` has %d of %s (%+.1f%%); see `topLabels`", 3, "x", 2.26);
    assertThat(message).hasToString("`kept` has 3 of x (+2.3%); see `topLabels`");
    assertThat(message.settings()).containsExactly("kept", "topLabels");
    assertThat(shouted(message)).isEqualTo("KEPT has 3 of x (+2.3%); see TOPLABELS");
  }

  @ParameterizedTest
  @ValueSource(strings = {"`seed`", "\" `seed` \"", "--seed", "100%", "%s %d", "$1 \\", ""})
  void anArgumentStaysText(String text) {
    Message message = Message.of("%s, or `kept`", text);
    assertThat(shouted(message)).isEqualTo(text + ", or KEPT");
    assertThat(shouted(Message.of("%s", message))).isEqualTo(text + ", or KEPT");
    assertThat(shouted(new InputException(text).message())).isEqualTo(text);
    assertThat(shouted(Notice.choice("`kept`").from(text).message())).isEqualTo(text + ": KEPT");
  }

  @Test
  void aMessageInsideAnotherKeepsItsSettings() {
    InputException inner = InputException.of("raise `epochs`");
    Message outer = Message.of("%s: %s or %s", "a.csv", Message.from(inner), Message.setting("x"));
    assertThat(inner).hasMessage("raise `epochs`");
    assertThat(outer).isEqualTo(Message.of("a.csv: raise `epochs` or `x`"));
    assertThat(outer).isNotEqualTo(Message.plain("a.csv: raise `epochs` or `x`"));
    assertThat(Message.from(new IllegalStateException("`x`")).settings()).isEmpty();
  }

  @Test
  void aTemplateTakesExactlyItsArguments() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Message.of("%s and %s", 1))
        .withMessageEndingWith("takes 2 arguments, not 1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Message.of("%s", 1, 2))
        .withMessageEndingWith("takes 1 arguments, not 2");
  }

  @Test
  void aNoticeKeepsItsLevelAndTopicWhenItsSourceIsNamed() {
    assertThat(Notice.routine("reading", "%d rows", 3).from("a.csv"))
        .isEqualTo(new Notice(Notice.Level.ROUTINE, "reading", Message.plain("a.csv: 3 rows")));
    assertThat(Notice.warning("x").from("a").level()).isEqualTo(Notice.Level.WARNING);
  }
}
