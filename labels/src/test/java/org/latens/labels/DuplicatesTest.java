package org.latens.labels;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.core.internal.Rng;

class DuplicatesTest {
  private static final Run RUN = Run.defaults().withThreads(2);

  private static TaggedData untagged(Features features) {
    return TaggedData.of(features, LabelSets.ofIndices(List.of("a"), new int[features.rows()][0]));
  }

  private static List<List<Integer>> groups(Features features) {
    return Duplicates.of(untagged(features), RUN).groups().stream()
        .map(Duplicates.Group::rows)
        .toList();
  }

  private static double[][] normal(int rows, int columns) {
    Rng rng = Rng.of(1, "rows");
    double[][] x = new double[rows][columns];
    Arrays.stream(x).forEach(row -> Arrays.setAll(row, j -> rng.nextGaussian() * (j + 1)));
    return x;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5, 10, 100})
  void independentRowsAreNoCopies(int columns) {
    assertThat(groups(Features.of(normal(2000, columns)))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {12, 100})
  void slightlyMovedRowsAreCopies(int columns) {
    double[][] x = normal(1000, columns);
    Rng rng = Rng.of(2, "jitter");
    for (int row = 0; row < 100; row++) {
      double[] original = x[row];
      Arrays.setAll(x[900 + row], j -> original[j] + 0.02 * (j + 1) * rng.nextGaussian());
    }
    assertThat(groups(Features.of(x)))
        .hasSizeGreaterThanOrEqualTo(97)
        .allMatch(rows -> rows.equals(List.of(rows.get(0), rows.get(0) + 900)));
  }

  @Test
  void rowsOfAFewCategoriesAgreeByChance() {
    String[] cities =
        IntStream.range(0, 600).mapToObj(row -> "city " + row % 200).toArray(String[]::new);
    assertThat(
            groups(
                Features.of(new double[600][0])
                    .withCategories(List.of(Column.text("city", cities)))))
        .isEmpty();
  }

  @Test
  void textsAreCopiesDespiteCaseOrOneWordButNotWhenEmpty() {
    Rng rng = Rng.of(1, "words");
    String[] texts = new String[300];
    Arrays.setAll(
        texts,
        row ->
            Stream.generate(() -> "w" + rng.nextInt(500))
                .limit(12)
                .collect(Collectors.joining(" ")));
    texts[10] = texts[0];
    texts[11] = texts[1].toUpperCase(Locale.ROOT) + "!";
    texts[12] = texts[2].replaceFirst("w\\d+", "other");
    texts[20] = null;
    texts[21] = null;
    int[][] tags = new int[300][0];
    tags[0] = new int[] {0, 1};
    tags[10] = new int[] {0};
    Features features =
        Features.of(new double[300][0]).withTexts(List.of(Column.text("text", texts)));
    assertThat(
            Duplicates.of(
                    TaggedData.of(features, LabelSets.ofIndices(List.of("a", "b"), tags)), RUN)
                .groups())
        .containsExactly(
            new Duplicates.Group(List.of(0, 10), true, List.of("b")),
            new Duplicates.Group(List.of(1, 11), false, List.of()),
            new Duplicates.Group(List.of(2, 12), false, List.of()));
  }
}
