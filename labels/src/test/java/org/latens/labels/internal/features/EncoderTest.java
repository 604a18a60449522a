package org.latens.labels.internal.features;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.Matrix;
import org.latens.core.Monitor;
import org.latens.labels.internal.data.Groups;
import org.latens.labels.internal.data.Rows;

class EncoderTest {
  private final Encoder encoder =
      fit(
          numbers(List.of("age", "size"), new double[][] {{1, 5}, {NaN, 6}, {3, 7}, {900, 8}})
              .withCategories(List.of(column("colour", "red", "blue", "red", "blue"))));

  @Test
  void missingValuesGetTheMedianAndUnknownLevelsNothing() {
    Features rows =
        numbers(List.of("age", "size"), new double[][] {{NaN, 1}, {2, NaN}})
            .withCategories(List.of(column("colour", "green", "red")));
    // age, size, age is missing, blue, red
    assertThat(encoder.encode(rows).toBlock().data()).containsExactly(3, 1, 1, 0, 0, 2, 7, 0, 0, 1);
  }

  @Test
  void featuresAreMatchedByName() {
    Features rows =
        numbers(List.of("size", "other", "age"), new double[][] {{4, 99, 2}})
            .withCategories(List.of(column("shape", "round"), column("colour", "blue")));
    assertThat(encoder.encode(rows).toBlock().data()).containsExactly(2, 4, 0, 1, 0);
  }

  @Test
  void absentMistypedAndInfiniteFeaturesAreNamed() {
    assertThatThrownBy(() -> encoder.encode(numbers(List.of("age"), new double[][] {{1}})))
        .hasMessageContaining("lack 1 of the model's features: \"size\"");
    Features mistyped = numbers(List.of("age", "size", "colour"), new double[][] {{1, 2, 3}});
    assertThatThrownBy(() -> encoder.encode(mistyped))
        .hasMessageContaining("categories or texts in \"colour\"");
    Features infinite = Features.of(new double[][] {{1}, {Double.NEGATIVE_INFINITY}});
    assertThatThrownBy(() -> fit(infinite).encode(infinite))
        .hasMessageContaining("\"f1\" is infinite in row 2");
  }

  @Test
  void textsBecomeTfIdfOfLengthOne() {
    Encoder saved = Encoder.read(fit(texts("Sea", "sea", "sky", "sky", "sea", "lone")).toPart());
    double sea = (1 + Math.log(2)) * (1 + Math.log(7.0 / 4));
    double sky = 1 + Math.log(7.0 / 3);
    float[] expected = {
      (float) (sea / Math.hypot(sea, sky)), (float) (sky / Math.hypot(sea, sky)), 0, 0
    };
    Rows rows = saved.encode(texts("SKY, sea and sea!", "nothing known"));
    assertThat(rows.columnRange(0, 2).toBlock().data()).containsExactly(expected, within(1e-6f));
    // Each word has two runs of characters, which share its weight.
    float half = (float) Math.sqrt(0.5);
    assertThat(rows.columnRange(2, 6).values(0))
        .containsExactly(
            new float[] {
              half * expected[0], half * expected[0], half * expected[1], half * expected[1]
            },
            within(1e-6f));
  }

  @Test
  void termsAreWordsAndPairsInAnyScript() {
    assertThat(Terms.SPELLING.of("A Café")).containsExactly("<a>", "<caf", "café", "afé>");
    assertThat(Terms.WORDS.of("Cafe\u0301-２4")).containsExactly("café", "24", "café 24");
    assertThat(Terms.WORDS.of("東京ok")).containsExactly("東", "京", "ok", "東 京", "京 ok");
  }

  @Test
  void theFormFollowsTheDensityAndNotTheStorage() {
    double[][] rows = new double[10][10];
    rows[3][4] = 1;
    rows[5][4] = 1;
    assertThat(fit(Features.of(rows)).encode(Features.of(rows)).entries()).isEqualTo(2);
    Features full = Features.of(Matrix.sparse(1, new int[][] {{0}}, new double[][] {{2}}));
    assertThat(fit(full).encode(full).isSparse()).isFalse();
  }

  private static Encoder fit(Features features) {
    return Encoder.fit(features, List.of(), Groups.none(features.rows()), Monitor.SILENT);
  }

  private static Features numbers(List<String> names, double[][] rows) {
    return Features.of(names, Matrix.of(rows));
  }

  private static Features texts(String... values) {
    return Features.of(new double[values.length][0]).withTexts(List.of(column("text", values)));
  }

  private static Column.Text column(String name, String... values) {
    return Column.text(name, values);
  }
}
