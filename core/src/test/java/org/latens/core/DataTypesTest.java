package org.latens.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class DataTypesTest {
  @Test
  void sparseRowsMayComeInAnyOrder() {
    Matrix matrix = Matrix.sparse(4, new int[][] {{3, 0}, {}}, new double[][] {{7, 5}, {}});
    assertThat(matrix.row(0)).containsExactly(5, 0, 0, 7);
    assertThat(matrix.selectRows(new int[] {1, 0}).get(1, 3)).isEqualTo(7);
  }

  @Test
  void badSparseIndicesAreRefused() {
    assertThatThrownBy(() -> Matrix.sparse(4, new int[][] {{2, 2}}, new double[][] {{1, 1}}))
        .hasMessageContaining("column 2 twice");
    assertThatThrownBy(() -> Matrix.sparse(4, new int[][] {{4}}, new double[][] {{1}}))
        .hasMessageContaining("index 4");
  }

  @Test
  void aMatrixKeepsItsOwnCopy() {
    double[][] rows = {{1, 2}};
    Matrix matrix = Matrix.of(rows);
    rows[0][0] = 9;
    matrix.row(0)[1] = 9;
    assertThat(matrix.row(0)).containsExactly(1, 2);
  }

  @Test
  void aRepeatedNameIsRefusedWithBothPositions() {
    assertThatThrownBy(() -> Table.of(List.of("A", "B", "A"), new double[][] {{1, 2, 3}}))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("\"A\"", "1 and 3");
  }

  @Test
  void aSubsetOfRowsKeepsItsIdsAndForgetsOtherLevels() {
    Features features =
        Features.of(new double[][] {{1}, {2}, {3}})
            .withCategories(List.of(Column.text("site", new String[] {"a", null, "c"})))
            .selectRows(new int[] {2, 1});
    assertThat(features.ids()).containsExactly("3", "2");
    assertThat(features.categories().get(0).levels()).containsExactly("c");
    assertThat(features.categories().get(0).isMissing(1)).isTrue();
  }

  @Test
  void tagsBecomeSortedLabels() {
    LabelSets sets = LabelSets.ofTags(List.of(List.of("sea", "hill", "sea"), List.of()));
    assertThat(sets.names()).containsExactly("hill", "sea");
    assertThat(sets.row(0)).containsExactly(0, 1);
    assertThat(sets.selectLabels(new int[] {1}).counts()).containsExactly(1);
  }
}
