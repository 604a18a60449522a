package org.latens.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.latens.network.Fits.DEFAULTS;
import static org.latens.network.Fits.RUN;
import static org.latens.network.Fits.chain;
import static org.latens.network.Fits.edge;
import static org.latens.network.Fits.fit;
import static org.latens.network.Fits.lettered;
import static org.latens.network.Fits.notices;
import static org.latens.network.Fits.pairs;
import static org.latens.network.Fits.read;
import static org.latens.network.Fits.values;
import static org.latens.network.Fits.with;
import static org.latens.network.Fits.without;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.latens.core.Column;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.Table;
import org.latens.core.internal.Rng;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
import org.latens.testing.Fixtures;

/** Rows that are not independent. */
class RepeatedRowsTest {
  private static final NetworkLearner WITHIN = DEFAULTS.withSubject("subject_id");

  private static Table measures() {
    return DataFiles.readTable(
        Fixtures.testCase("network/repeated-measures/data.csv"),
        ReadOptions.defaults().withKept(List.of("subject_id")),
        Monitor.SILENT);
  }

  @Test
  void aSubjectColumnIsNamedAndThenTakenOut() {
    Table table = measures();
    assertThat(DEFAULTS.fit(table, RUN).notices())
        .map(Notice::toString)
        .anyMatch(notice -> notice.contains("\"subject_id\"") && notice.contains("`subject`"));
    Network within = WITHIN.fit(table, RUN);
    assertThat(within.edges()).hasSizeLessThan(2);
    assertThat(within.variables()).hasSize(12);
    // 360 rows less the 29 further means, and a little for chance autocorrelation.
    assertThat((Double) within.summary().get("effective_samples")).isBetween(325.0, 331.0);
  }

  @Test
  void theLayoutShowsSubjectsUnderAnyName() {
    Table table = measures();
    Table renamed =
        with(without(table, "subject_id"), Column.numeric("wer", values(table, "subject_id")));
    assertThat(notices(DEFAULTS.fit(renamed, RUN))).contains("\"wer\" looks like the subject");
    assertThat(notices(fit("mixed/data.csv"))).doesNotContain("looks like the subject");
  }

  @Test
  void theEdgeWithinSubjectsHasItsOwnSignAndWholeSubjectsAreResampled() {
    Rng rng = Rng.of(1, "Simpson");
    double[][] columns = chain(3, 400, -0.5, rng);
    double[] ids = IntStream.range(0, 400).mapToDouble(row -> row % 100).toArray();
    double[] levels = chain(1, 100, 0, rng)[0];
    for (double[] column : columns) {
      Arrays.setAll(column, row -> column[row] + 1.5 * levels[row % 100]);
    }
    Arrays.setAll(columns[2], row -> columns[2][row] > 0 ? 1 : 0);
    assertThat(edge(DEFAULTS.fit(lettered(columns), RUN), "a-b").weight()).isPositive();
    Network within =
        WITHIN
            .withResamples(20)
            .fit(with(lettered(columns), Column.numeric("subject_id", ids)), RUN);
    assertThat(pairs(within)).containsExactlyInAnyOrder("a-b", "b-c");
    assertThat(edge(within, "a-b").weight()).isCloseTo(-0.45, within(0.1));
    assertThat(edge(within, "a-b").interval().orElseThrow().upper()).isBetween(-0.5, -0.25);
  }

  @Test
  void rowsThatFollowEachOtherCountForLess() {
    Rng rng = Rng.of(1, "series");
    double[][] columns = new double[10][];
    Arrays.setAll(
        columns, j -> Arrays.stream(chain(1000, 1, 0.6, rng)).mapToDouble(x -> x[0]).toArray());
    double[] ids = IntStream.range(0, 1000).mapToDouble(row -> Math.floor(row / 100.0)).toArray();
    Network within = WITHIN.fit(with(lettered(columns), Column.numeric("subject_id", ids)), RUN);
    assertThat((Double) within.summary().get("effective_samples"))
        .isCloseTo(991 * 0.64 / 1.36, within(50.0));
    assertThat(within.edges()).isEmpty();
  }

  @Test
  void unusableSubjectsAreRefused() {
    Table table = lettered(chain(2, 4, 0, Rng.of(1, "few")));
    assertThatThrownBy(
            () ->
                WITHIN.fit(
                    with(table, Column.numeric("subject_id", new double[] {1, 2, 3, 4})), RUN))
        .hasMessageContaining("4 different values in 4 rows");
    assertThatThrownBy(
            () ->
                WITHIN.fit(
                    with(table, Column.text("subject_id", new String[] {"x", null, "x", "x"})),
                    RUN))
        .hasMessageContaining("empty in row 2");
    assertThatThrownBy(() -> WITHIN.fit(table, RUN)).hasMessageContaining("no subject column");
  }

  @Test
  void copiedRowsAreNamedButCoincidencesAreNot() {
    Table table = read("reference-chain/data.csv");
    Table copied = table.selectRows(IntStream.range(0, 130).map(row -> row % 100).toArray());
    assertThat(notices(DEFAULTS.fit(copied, RUN))).contains("30 of the 130 rows are duplicates");
    for (String file :
        List.of("reference-chain/data.csv", "binary-coding/words.csv", "rare-binary/data.csv")) {
      assertThat(notices(fit(file))).doesNotContain("duplicate");
    }
  }
}
