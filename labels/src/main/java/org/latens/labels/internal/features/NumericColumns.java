package org.latens.labels.internal.features;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.Matrix;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.Names;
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

  /** The positions among the names that have a column; empty if all have. */
  private final int[] used;

  private final float[] fill;
  private final int[] marked;
  private final long nonZeros;

  private NumericColumns(
      List<String> names, int[] used, float[] fill, int[] marked, long nonZeros) {
    Arguments.sameCount("medians", fill.length, used.length == 0 ? names.size() : used.length);
    Arrays.stream(used).forEach(j -> Objects.checkIndex(j, names.size()));
    for (int column : marked) {
      Arguments.between("a column with missing values", column, 0, fill.length - 1);
    }
    this.names = names;
    this.used = used;
    this.fill = fill;
    this.marked = marked;
    this.nonZeros = nonZeros;
  }

  /**
   * @param used the columns to keep, in ascending order; empty for all
   * @param unmarked the first column of a picture's vector, whose many marks would outweigh it
   */
  static NumericColumns fit(Features features, int[] used, int unmarked) {
    Matrix matrix = features.numeric();
    int columns = used.length == 0 ? matrix.columns() : used.length;
    int[] missing = new int[columns];
    int[] stored = new int[columns];
    forEachUsed(matrix, used, (j, value) -> (Double.isNaN(value) ? missing : stored)[j]++);
    return new NumericColumns(
        features.numericNames(),
        used,
        medians(matrix, used, stored, missing),
        IntStream.range(0, missing.length)
            .filter(j -> missing[j] > 0 && (used.length == 0 ? j : used[j]) < unmarked)
            .toArray(),
        Arrays.stream(stored).asLongStream().sum() + Arrays.stream(missing).asLongStream().sum());
  }

  /** The columns in which two of the witnesses are not 0; none if every column may as well stay. */
  static int[] shared(Matrix matrix, BitSet witnesses) {
    BitSet inUse = new BitSet();
    BitSet once = new BitSet();
    BitSet twice = new BitSet();
    for (int row = 0; row < matrix.rows() && twice.nextClearBit(0) < matrix.columns(); row++) {
      boolean counts = witnesses.get(row);
      matrix.forEachNonZero(
          row,
          (j, value) -> {
            inUse.set(j);
            if (counts) {
              (once.get(j) ? twice : once).set(j);
            }
          });
    }
    boolean mostlyUnused =
        matrix.columns() > MANY_COLUMNS && 2L * inUse.cardinality() <= matrix.columns();
    if (inUse.equals(twice) && !mostlyUnused) {
      return new int[0];
    }
    // A model needs a column, and one value is no row.
    return twice.isEmpty() ? new int[] {0} : twice.stream().toArray();
  }

  /** Visits the values other than 0, with their columns' places among the used ones. */
  private static void forEachUsed(Matrix matrix, int[] used, Matrix.EntryConsumer action) {
    for (int row = 0; row < matrix.rows(); row++) {
      matrix.forEachNonZero(
          row,
          (j, value) -> {
            int place = used.length == 0 ? j : Arrays.binarySearch(used, j);
            if (place >= 0) {
              action.accept(place, value);
            }
          });
    }
  }

  static NumericColumns read(Part part) {
    part.require(KIND, 2);
    List<String> names =
        part.has("names")
            ? Names.distinct("feature", part.texts("names"))
            : Names.numbered(part.text("prefix"), part.integer("first"), part.integer("count"));
    int[] used = part.has("used") ? part.ints("used") : new int[0];
    return new NumericColumns(names, used, part.floats("fill"), part.ints("marked"), 0);
  }

  Part toPart() {
    Part part = used.length == 0 ? Part.of(KIND, 1) : Part.of(KIND, 2).with("used", used);
    Part named =
        used.length > 0 && names instanceof Names.Numbered numbered
            ? part.with("prefix", numbered.prefix())
                .with("first", (int) numbered.first())
                .with("count", names.size())
            : part.withTexts("names", names);
    return named.with("fill", fill).with("marked", marked);
  }

  List<String> names() {
    return names;
  }

  /** The names of the features that have a column. */
  List<String> keptNames() {
    return used.length == 0 ? names : Arrays.stream(used).mapToObj(names::get).toList();
  }

  int columns() {
    return fill.length + marked.length;
  }

  int columnsWithMissingValues() {
    return marked.length;
  }

  /** How many values the training rows stored; 0 for a model that was loaded. */
  long trainingEntries() {
    return nonZeros;
  }

  /** For each of the input's numeric columns, its place in the model, or a negative number. */
  IntUnaryOperator match(Features features) {
    List<String> given = features.numericNames();
    if (given.equals(names)) {
      return used.length == 0 ? IntUnaryOperator.identity() : j -> Arrays.binarySearch(used, j);
    }
    Map<String, Integer> places = Names.positions(keptNames());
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
        keptNames().stream()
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
                        .formatted(features.numericNames().get(given), features.ids().get(row)));
              } else {
                out.add(column, narrow(value));
              }
            });
  }

  private void encodeMissing(int column, RowBuffer out) {
    out.add(column, fill[column]);
    int mark = Arrays.binarySearch(marked, column);
    if (mark >= 0) {
      out.add(fill.length + mark, 1);
    }
  }

  /** Medians of evenly spaced values. That of a column with half or more zeros is taken as 0. */
  private static float[] medians(Matrix matrix, int[] used, int[] stored, int[] missing) {
    int columns = stored.length;
    int[] zeros = new int[columns];
    Arrays.setAll(zeros, j -> matrix.rows() - missing[j] - stored[j]);
    int most = Math.max(101, MOST_SAMPLED / Math.max(1, columns));
    float[][] samples = new float[columns][];
    Arrays.setAll(samples, j -> new float[stored[j] > zeros[j] ? Math.min(most, stored[j]) : 0]);
    long[] seen = new long[columns];
    forEachUsed(
        matrix,
        used,
        (j, value) -> {
          if (samples[j].length > 0 && !Double.isNaN(value)) {
            samples[j][(int) (seen[j]++ * samples[j].length / stored[j])] = narrow(value);
          }
        });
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
