package org.latens.labels.internal.features;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.Matrix;
import org.latens.core.Media;
import org.latens.core.internal.JoinedMatrix;
import org.latens.core.internal.Rng;
import org.latens.labels.internal.data.Blocks;

/**
 * Makes each row's {@link Signature}, from that row alone and from how common each term is in a
 * sample. Rows count as copies only where chance does not explain their agreement: in a table of
 * three cities, equal rows are the evidence itself and must not be held out together.
 */
public final class Signatures implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MOST_ROWS = 10_000;
  private static final int MOST_CELLS = 1 << 21;

  /** Two numbers agree within half of this many standard deviations. */
  private static final double STEP = 0.25;

  private interface Visitor {
    /** A word or category has the value 0, as has a missing number. */
    void accept(long term, double value);
  }

  private final double logRows;
  private final int sampled;

  /** By a numeric column's hash: one over the size of its step. */
  private final float[] scales;

  /** By the hash of a term and its value, rounded or exact: how many sampled rows have it. */
  private final char[] counts;

  /** What a term tells that this many sampled rows have. */
  private final float[] information;

  /** {@code features} holds all of the table's {@code rows}, or a sample of them. */
  public Signatures(Features features, long rows) {
    logRows = StrictMath.log((double) Math.max(1, rows));
    sampled = Math.min(MOST_ROWS, features.rows());
    int[] sample =
        IntStream.range(0, sampled)
            .map(k -> (int) ((long) k * features.rows() / sampled))
            .toArray();
    scales = scales(numbers(features), sample);
    counts = new char[MOST_CELLS];
    for (int row : sample) {
      forEachTerm(
          features,
          row,
          (term, value) -> {
            count(rounded(term, value));
            if (value != 0) {
              count(exact(term, value));
            }
          });
    }
    information =
        Blocks.floats(
            IntStream.rangeClosed(0, sampled)
                .mapToDouble(count -> StrictMath.log((sampled + 1.0) / Math.max(count, 0.5)))
                .toArray());
  }

  public Signature of(Features features, int row) {
    Collector collector = new Collector();
    forEachTerm(features, row, collector);
    return collector.signature(features, row);
  }

  private final class Collector implements Visitor {
    private long[] terms = new long[32];
    private float[] values = new float[32];
    private float[] nats = new float[32];
    private int size;
    private long content;
    private double evidence;

    @Override
    public void accept(long term, double value) {
      if (size == terms.length) {
        terms = Arrays.copyOf(terms, 2 * size);
        values = Arrays.copyOf(values, 2 * size);
        nats = Arrays.copyOf(nats, 2 * size);
      }
      terms[size] = term;
      values[size] = (float) steps(term, value);
      nats[size] = information[counts[cell(rounded(term, value))]];
      long exact = exact(term, value);
      if (!isDistinctive()) {
        evidence += value == 0 ? nats[size] : information[counts[cell(exact)]];
      }
      content += exact;
      size++;
    }

    /** Whether the exact row so far is one that any other equals by a chance below 5%. */
    private boolean isDistinctive() {
      return evidence > logRows + 3;
    }

    Signature signature(Features features, int row) {
      features
          .pictures()
          .filter(pictures -> pictures.vectors().isPresent())
          .ifPresent(pictures -> content += hash(pictures.digest(row)));
      for (Column.Text text : features.texts()) {
        content = Rng.mix(content + hash(Objects.requireNonNullElse(text.get(row), "")));
      }
      return new Signature(
          content,
          isDistinctive(),
          logRows,
          Arrays.copyOf(terms, size),
          Arrays.copyOf(values, size),
          Arrays.copyOf(nats, size));
    }
  }

  /** Visits the terms in ascending order: the high half of each says where it is from. */
  private static void forEachTerm(Features features, int row, Visitor visitor) {
    Matrix numbers = numbers(features);
    numbers.forEachNonZero(
        row,
        (j, value) -> {
          // Rows that lack their pictures are not alike for that.
          if (!Double.isNaN(value) || j < features.numeric().columns()) {
            visitor.accept(term(j, 0), Double.isFinite(value) ? value : 0);
          }
        });
    long place = numbers.columns();
    for (Column.Text category : features.categories()) {
      String level = category.get(row);
      if (level != null) {
        visitor.accept(term(place, hash(level)), 0);
      }
      place++;
    }
    for (Column.Text text : features.texts()) {
      long own = place++;
      Terms.words(Objects.requireNonNullElse(text.get(row), "")).stream()
          .mapToLong(word -> term(own, hash(word)))
          .sorted()
          .distinct()
          .forEach(term -> visitor.accept(term, 0));
    }
  }

  /** A picture counts by what its copies share, since resizing moves its vector. */
  private static Matrix numbers(Features features) {
    return features
        .pictures()
        .flatMap(Media::vectors)
        .<Matrix>map(vectors -> new JoinedMatrix(features.numeric(), vectors.likeness()))
        .orElse(features.numeric());
  }

  private static float[] scales(Matrix numeric, int[] sample) {
    int size = 2 * Integer.highestOneBit(Math.max(1, Math.min(numeric.columns(), 1 << 16)));
    double[] means = new double[size];
    double[] squares = new double[size];
    int[] stored = new int[size];
    for (int row : sample) {
      numeric.forEachNonZero(
          row,
          (column, value) -> {
            int j = column & (size - 1);
            if (Double.isFinite(value)) {
              double gap = value - means[j];
              means[j] += gap / ++stored[j];
              squares[j] += gap * (value - means[j]);
            }
          });
    }
    // A zero is no term, so the spread is that of the other values.
    return Blocks.floats(
        IntStream.range(0, size)
            .mapToDouble(
                j ->
                    squares[j] > 0
                        ? Math.min(1e30, 1 / (STEP * Math.sqrt(squares[j] / stored[j])))
                        : 0)
            .toArray());
  }

  private double steps(long term, double value) {
    return value * scales[(int) (term >>> 32) & (scales.length - 1)];
  }

  private long rounded(long term, double value) {
    return Rng.mix(term + (long) Math.floor(steps(term, value)));
  }

  private static long exact(long term, double value) {
    return Rng.mix(Rng.mix(term) + Double.doubleToLongBits(value));
  }

  private void count(long hash) {
    counts[cell(hash)] = (char) Math.min(sampled, counts[cell(hash)] + 1);
  }

  private static int cell(long hash) {
    return (int) hash & (MOST_CELLS - 1);
  }

  private static long term(long place, long hash) {
    return place << 32 | hash >>> 32;
  }

  private static long hash(String text) {
    long hash = 0;
    for (int i = 0; i < text.length(); i++) {
      hash = Rng.mix(hash + text.charAt(i));
    }
    return hash;
  }
}
