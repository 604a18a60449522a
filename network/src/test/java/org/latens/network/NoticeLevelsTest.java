package org.latens.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.latens.network.Fits.DEFAULTS;
import static org.latens.network.Fits.RUN;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.latens.core.Column;
import org.latens.core.Notice;
import org.latens.core.Table;

class NoticeLevelsTest {
  /** A routine notice may be folded away, which must not hide a lost answer or a misspelt scale. */
  @ParameterizedTest
  @CsvSource({
    "Never|Often|Always, ROUTINE",
    "red|green|blue, ROUTINE",
    "Never|Often|Always|Don't know, WARNING",
    "Never|Rarely|Oftne|Always, WARNING"
  })
  void aTypeIsRoutineUnlessAValueDidNotFit(String answers, Notice.Level level) {
    List<String> words = List.of(answers.split("\\|", -1));
    String[] texts = new String[24];
    Arrays.setAll(texts, row -> words.get(row % words.size()));
    double[] numbers = IntStream.range(0, texts.length).mapToDouble(Math::sin).toArray();
    Table table = Table.of(List.of(Column.numeric("x", numbers), Column.text("item", texts)));

    assertThat(DEFAULTS.fit(table, RUN).notices())
        .filteredOn(notice -> notice.toString().matches("Type .*\"item\"\\."))
        .extracting(Notice::level)
        .containsExactly(level);
  }
}
