package org.latens.io.internal.roles;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.Matrix;
import org.latens.core.internal.DenseMatrix;

/**
 * A numeric or categorical feature.
 *
 * @param levels a category's, in lower case; empty for numbers
 * @param values each row's number or the position of its level; NaN if it is missing
 */
record Variable(String name, List<String> levels, IntToDoubleFunction values) {
  /** Sparse features have no columns of their own in a table, and are not among them. */
  static List<Variable> of(Features features) {
    List<Variable> all = new ArrayList<>();
    Matrix numeric = features.numeric();
    IntStream.range(0, numeric.isSparse() ? 0 : numeric.columns())
        .forEach(
            j ->
                all.add(
                    new Variable(
                        features.numericNames().get(j), List.of(), row -> numeric.get(row, j))));
    for (Column.Text column : features.categories()) {
      all.add(
          new Variable(
              column.name(),
              column.levels().stream().map(level -> level.toLowerCase(Locale.ROOT)).toList(),
              row -> column.isMissing(row) ? Double.NaN : column.code(row)));
    }
    return all;
  }

  /** The features other than those with these names. */
  static Features without(Features features, List<String> names) {
    Matrix numeric = features.numeric();
    List<String> numericNames = features.numericNames();
    if (!numeric.isSparse() && names.stream().anyMatch(numericNames::contains)) {
      List<String> all = numericNames;
      int[] kept =
          IntStream.range(0, all.size()).filter(j -> !names.contains(all.get(j))).toArray();
      double[][] rows = new double[numeric.rows()][kept.length];
      for (int row = 0; row < rows.length; row++) {
        for (int k = 0; k < kept.length; k++) {
          rows[row][k] = numeric.get(row, kept[k]);
        }
      }
      numeric = new DenseMatrix(rows, kept.length);
      numericNames = IntStream.of(kept).mapToObj(all::get).toList();
    }
    return features
        .withNumeric(numericNames, numeric)
        .withCategories(
            features.categories().stream()
                .filter(column -> !names.contains(column.name()))
                .toList());
  }

  /** Adding 0 makes one value of 0 and -0. */
  double get(int row) {
    return values.applyAsDouble(row) + 0.0;
  }

  /** The name as lower-case words with a space between each two: "lead time" for leadTime. */
  String words() {
    return words(name);
  }

  static String words(String name) {
    return name.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|[^\\p{L}\\p{N}]+", " ")
        .strip()
        .toLowerCase(Locale.ROOT);
  }
}
