package org.latens.labels;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.TaggedData;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.model.BlendScorer;
import org.latens.labels.internal.model.KernelScorer;
import org.latens.labels.internal.model.ScaledScorer;
import org.latens.labels.internal.model.Scorer;

/** A model file holds no training row. Its bytes are searched without regard to its format. */
class NoRowTest {
  private static final int ROWS = 60;

  private static String saved(Learner learner, Features features) throws IOException {
    List<List<String>> tags =
        IntStream.range(0, features.rows())
            .mapToObj(row -> List.of("t" + row % ROWS % 12))
            .toList();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    learner
        .withScaling(Scaling.NONE)
        .fit(TaggedData.of(features, LabelSets.ofTags(tags)))
        .save(out);
    return out.toString(ISO_8859_1);
  }

  /** Each row five times, which would fill a pool. */
  private static double[][] rows(int columns, double filled) {
    Random random = new Random(1);
    double[][] rows = new double[5 * ROWS][columns];
    for (int row = 0; row < ROWS; row++) {
      Arrays.setAll(rows[row], j -> random.nextDouble() < filled ? random.nextGaussian() : 0);
    }
    Arrays.setAll(rows, row -> rows[row % ROWS]);
    return rows;
  }

  /** The most values of any one row that occur among the file's bytes. */
  private static long mostFound(String file, double[][] rows) {
    return Arrays.stream(rows, 0, ROWS)
        .mapToLong(
            row ->
                Arrays.stream(row)
                    .filter(value -> value != 0)
                    .mapToObj(value -> ByteBuffer.allocate(4).putFloat((float) value).array())
                    .filter(bytes -> file.contains(new String(bytes, ISO_8859_1)))
                    .count())
        .max()
        .orElseThrow();
  }

  @Test
  void noLearnerStoresARowsNumbers() throws IOException {
    double[][] dense = rows(20, 1);
    double[][] sparse = rows(300, 0.06);
    // A column's median is some row's value, so a few turn up; a stored row would show about 20.
    for (double[][] rows : List.of(dense, sparse)) {
      String file = saved(Learner.auto().withHiddenUnits(0), Features.of(rows));
      assertThat(mostFound(file, rows)).isLessThan(4);
    }
    double[][] wide = Arrays.copyOf(rows(1000, 0.05), ROWS);
    assertThat(mostFound(saved(Learner.named("par-vls"), Features.of(wide)), wide)).isLessThan(4);
  }

  @Test
  void aLabelOfOneRowDoesNotPointToIt() {
    double[][] rows = Arrays.copyOf(rows(40, 1), ROWS);
    List<List<String>> tags =
        IntStream.range(0, ROWS)
            .mapToObj(
                row ->
                    row == 0
                        ? List.of("a", "lone", "pair")
                        : row == 1
                            ? List.of("pair")
                            : List.of(rows[row][0] + rows[row][1] > 0 ? "a" : "b"))
            .toList();
    Tagger tagger =
        Learner.auto()
            .withHiddenUnits(0)
            .fit(TaggedData.of(Features.of(rows), LabelSets.ofTags(tags)));
    Scorer blend = ((ScaledScorer) tagger.model().scorer()).inner();
    Rows slopes =
        ((KernelScorer) ((BlendScorer) blend).members().get(0)).slopes().orElseThrow().transposed();
    double lone = Rows.squaredLength(slopes.values(tagger.labels().indexOf("lone")));
    assertThat(lone)
        .isLessThan(0.01 * Rows.squaredLength(slopes.values(tagger.labels().indexOf("pair"))));
  }

  @Test
  void whatOnlyOneRowAndItsCopiesHaveIsNotStored() throws IOException {
    String[] texts = new String[ROWS + 2];
    String[] towns = new String[texts.length];
    double[][] numbers = new double[texts.length][3];
    for (int row = 0; row < texts.length; row++) {
      boolean secret = row >= ROWS;
      texts[row] = secret ? "zygmunt owes xqvw money after surgery" : "parcel late " + row % 7;
      towns[row] = secret ? "Llanfair" : row % 2 == 0 ? "Paris" : "Rome";
      numbers[row] = new double[] {row % 5, row % 3, secret ? 777.25 : 0};
    }
    numbers[ROWS + 1] = numbers[ROWS];
    Features features =
        Features.of(Matrix.of(numbers))
            .withCategories(List.of(Column.text("town", towns)))
            .withTexts(List.of(Column.text("note", texts)));
    Learner learner = Learner.named("ridge");
    assertThat(saved(learner, features))
        .contains("parcel", "Paris")
        .doesNotContain("zygmunt", "xqvw", "surgery", "Llanfair");
    TaggedData data =
        TaggedData.of(
            features,
            LabelSets.ofTags(
                Arrays.stream(towns).map(town -> List.of(town.substring(0, 1))).toList()));
    assertThat(learner.fit(data).model().encoder().numericColumns()).isEqualTo(2);
  }
}
