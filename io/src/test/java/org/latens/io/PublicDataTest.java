package org.latens.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.latens.core.Column;
import org.latens.core.Table;
import org.latens.core.TaggedData;
import org.latens.testing.Fixtures;

/** The shapes are those that the data sets' makers publish. */
class PublicDataTest extends Reads {
  @ParameterizedTest
  @CsvSource({
    "YeastBP.mat, 6139, 6139, 217, true",
    "mirflickr_5000.mat, 5000, 100, 7, false",
    "rcv1-s1.mat, 6000, 944, 101, true",
    "birds_candidates.mat, 645, 260, 19, false",
    "mulan/birds-test.arff, 323, 260, 19, false",
    "mulan/cal500.arff, 502, 68, 174, false",
    "mulan/emotions.arff, 593, 72, 6, false",
    "mulan/flags.arff, 194, 19, 7, false",
    "mulan/yeast.arff, 2417, 103, 14, false",
    "meka/Music.arff, 592, 71, 6, false",
    "meka/Corel16k001_Meka.zip, 13766, 500, 153, true"
  })
  void labelledData(String name, int rows, int features, int labels, boolean sparse) {
    TaggedData data = tagged(Fixtures.publicData("labels/" + name));
    assertThat(data.rows()).isEqualTo(rows);
    assertThat(data.features().numericNames().size() + data.features().categories().size())
        .isEqualTo(features);
    assertThat(data.candidates().labels()).isEqualTo(labels);
    assertThat(data.features().numeric().isSparse()).isEqualTo(sparse);
  }

  @Test
  void corelIsTheSameInBothFormats() {
    TaggedData mat = tagged(Fixtures.publicData("labels/corel5k.mat"));
    TaggedData arff = tagged(Fixtures.publicData("labels/mulan/Corel5k-sparse.arff"));
    assertThat(arff.candidates().counts()).isEqualTo(mat.candidates().counts());
    assertThat(Arrays.deepEquals(numbers(arff.features()), numbers(mat.features()))).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "stocks, 1257, 452",
    "bfi, 2800, 25",
    "spi, 4000, 135",
    "senate, 645, 101",
    "newscounts, 11256, 200",
    "autism, 3521, 28",
    "brca, 445, 353",
    "oaks, 116, 114",
    "sachs, 7466, 11"
  })
  void networkData(String name, int rows, int columns) {
    Table table = table(Fixtures.publicData("network/" + name + ".csv"));
    assertThat(table.rows()).isEqualTo(rows);
    assertThat(table.columns()).hasSize(columns).hasOnlyElementsOfType(Column.Numeric.class);
  }
}
