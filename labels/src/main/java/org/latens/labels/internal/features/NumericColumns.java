package org.latens.labels.internal.features;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.Matrix;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.Names;
import org.latens.core.internal.SparseMatrix;
import org.latens.labels.internal.data.Blocks;
import org.latens.labels.internal.store.Part;

/**
 * The numeric features. A missing value becomes the column's training median. Each column that had
 * missing values in training gets a second column that marks them.
 */
final class NumericColumns {
  private static final String KIND = "numeric";

  /** Beyond this, differences and margins of values could overflow a float. */
  private static final double LARGEST = 1e30;

  /** About how many stored values the medians are taken from. */
  private static final int MOST_SAMPLED = 4_000_000;

  /**
   * Of more columns than this, such as hashed features, only those in use are kept if most are not.
   */
  private static final int MANY_COLUMNS = 1 << 16;

  /** The name of one value of a vector, such as embedding[7]. */
  private static final Pattern IN_VECTOR = Pattern.compile("(.*)\\[\\d+]");

  private final List<String> names;
  private final float[] fill;
  private final int[] marked;
  private final long nonZeros;

  private NumericColumns(List<String> names, float[] fill, int[] marked, long nonZeros) {
    Arguments.sameCount("medians", fill.length, names.size());
    for (int column : marked) {
      Arguments.between("a column with missing values", column, 0, names.size() - 1);
    }
    this.names = names;
    this.fill = fill;
    this.marked = marked;
    this.nonZeros = nonZeros;
  }

  static NumericColumns fit(Features features) {
    Features used = features.numericNames().size() > MANY_COLUMNS ? inUse(features) : features;
    Matrix matrix = used.numeric();
    int[] missing = new int[matrix.columns()];
    int[] stored = new int[matrix.columns()];
    for (int row = 0; row < matrix.rows(); row++) {
      matrix.forEachNonZero(row, (j, value) -> (Double.isNaN(value) ? missing : stored)[j]++);
    }
    return new NumericColumns(
        used.numericNames(),
        medians(matrix, stored, missing),
        IntStream.range(0, missing.length).filter(j -> missing[j] > 0).toArray(),
        Arrays.stream(stored).asLongStream().sum() + Arrays.stream(missing).asLongStream().sum());
  }

  private static Features inUse(Features features) {
    Matrix matrix = features.numeric();
    Set<Integer> seen = new HashSet<>();
    for (int row = 0; row < matrix.rows(); row++) {
      matrix.forEachNonZero(row, (j, value) -> seen.add(j));
    }
    int[] used = seen.stream().mapToInt(Integer::intValue).sorted().toArray();
    if (2 * used.length > matrix.columns()) {
      return features;
    }
    SparseMatrix.Builder narrow = new SparseMatrix.Builder();
    for (int row = 0; row < matrix.rows(); row++) {
      matrix.forEachNonZero(row, (j, value) -> narrow.add(Arrays.binarySearch(used, j), value));
      narrow.endRow();
    }
    return Features.of(
        Arrays.stream(used).mapToObj(features.numericNames()::get).toList(),
        narrow.build(used.length));
  }

  static NumericColumns read(Part part) {
    part.require(KIND, 1);
    return new NumericColumns(
        Names.distinct("feature", part.texts("names")),
        part.floats("fill"),
        part.ints("marked"),
        0);
  }

  Part toPart() {
    return Part.of(KIND, 1).withTexts("names", names).with("fill", fill).with("marked", marked);
  }

  List<String> names() {
    return names;
  }

  int columns() {
    return names.size() + marked.length;
  }

  int columnsWithMissingValues() {
    return marked.length;
  }

  /** How many values the training rows stored; 0 for a model that was loaded. */
  long trainingEntries() {
    return nonZeros;
  }

  /** For each of the input's numeric columns, its place in the model, or -1. */
  IntUnaryOperator match(Features features) {
    List<String> given = features.numericNames();
    if (given.equals(names)) {
      return IntUnaryOperator.identity();
    }
    Map<String, Integer> places = Names.positions(names);
    if (given.size() > MANY_COLUMNS) {
      return j -> places.getOrDefault(given.get(j), -1);
    }
    int[] known = given.stream().mapToInt(name -> places.getOrDefault(name, -1)).toArray();
    return j -> known[j];
  }

  /**
   * The spread for each column under which a vector's many values together weigh no more than all
   * the other features, of which {@code further} are not numeric.
   */
  float[] weights(int further) {
    List<String> vectors =
        names.stream()
            .map(IN_VECTOR::matcher)
            .map(name -> name.matches() ? name.group(1) + "[]" : "")
            .toList();
    Map<String, Integer> sizes = new HashMap<>(Map.of("", 0));
    vectors.forEach(vector -> sizes.merge(vector, 1, Integer::sum));
    double others = further + sizes.getOrDefault("", 0);
    return Blocks.floats(
        vectors.stream()
            .mapToDouble(
                vector ->
                    vector.isEmpty() || others == 0
                        ? 1
                        : Math.min(1, Math.sqrt(others / sizes.getOrDefault(vector, 1))))
            .toArray());
  }

  void encode(Features features, int row, IntUnaryOperator places, RowBuffer out) {
    features
        .numeric()
        .forEachNonZero(
            row,
            (given, value) -> {
              int column = places.applyAsInt(given);
              if (column < 0) {
                return;
              }
              if (Double.isNaN(value)) {
                encodeMissing(column, out);
              } else if (Double.isInfinite(value)) {
                throw new InputException(
                    "feature \"%s\" is infinite in row %s; give a number, or leave it missing"
                        .formatted(names.get(column), features.ids().get(row)));
              } else {
                out.add(column, narrow(value));
              }
            });
  }

  private void encodeMissing(int column, RowBuffer out) {
    out.add(column, fill[column]);
    int mark = Arrays.binarySearch(marked, column);
    if (mark >= 0) {
      out.add(names.size() + mark, 1);
    }
  }

  /** Medians of evenly spaced values. That of a column with half or more zeros is taken as 0. */
  private static float[] medians(Matrix matrix, int[] stored, int[] missing) {
    int columns = matrix.columns();
    int[] zeros = new int[columns];
    Arrays.setAll(zeros, j -> matrix.rows() - missing[j] - stored[j]);
    int most = Math.max(101, MOST_SAMPLED / Math.max(1, columns));
    float[][] samples = new float[columns][];
    Arrays.setAll(samples, j -> new float[stored[j] > zeros[j] ? Math.min(most, stored[j]) : 0]);
    long[] seen = new long[columns];
    for (int row = 0; row < matrix.rows(); row++) {
      matrix.forEachNonZero(
          row,
          (j, value) -> {
            if (samples[j].length > 0 && !Double.isNaN(value)) {
              samples[j][(int) (seen[j]++ * samples[j].length / stored[j])] = narrow(value);
            }
          });
    }
    float[] medians = new float[columns];
    for (int j = 0; j < columns; j++) {
      if (samples[j].length > 0) {
        int sampledZeros = (int) ((long) zeros[j] * samples[j].length / stored[j]);
        float[] all = Arrays.copyOf(samples[j], samples[j].length + sampledZeros);
        Arrays.sort(all);
        medians[j] = all[all.length / 2];
      }
    }
    return medians;
  }

  private static float narrow(double value) {
    return (float) Math.max(-LARGEST, Math.min(LARGEST, value));
  }
}
