package org.latens.review;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.Matrix;
import org.latens.core.Media;
import org.latens.core.internal.JoinedMatrix;

/**
 * Finds rows that a reader would call alike: by the cosine of their words, categories and sparse
 * numbers under TF-IDF, less the mean squared distance of their standardised dense numbers and
 * pictures' vectors.
 */
final class SimilarRows {
  /** Of a larger table, evenly spaced rows are searched. */
  private static final int MOST_ROWS = 100_000;

  /** This many dense columns weigh half as much as the words. */
  private static final double COLUMNS_AT_HALF_WEIGHT = 30;

  private static final int BUCKETS = 1 << 18;
  private static final Pattern WORD = Pattern.compile("\\p{IsIdeographic}|[\\p{L}\\p{M}\\p{N}]+");

  private record Point(int[] terms, float[] weights, float[] numbers) {}

  private record Match(int row, double likeness) {}

  private final Features features;
  private final Matrix numeric;
  private final Optional<Media.Vectors> pictures;
  private final int step;
  private final Point[] points;
  private final int[] rowsWithTerm = new int[BUCKETS];
  private final double[] means;
  private final double[] precisions;

  SimilarRows(Features features) {
    this.features = features;
    this.pictures = features.pictures().flatMap(Media::vectors);
    this.numeric =
        pictures
            .<Matrix>map(vectors -> new JoinedMatrix(features.numeric(), vectors.values()))
            .orElse(features.numeric());
    this.step = 1 + (features.rows() - 1) / MOST_ROWS;
    this.points = new Point[1 + (features.rows() - 1) / step];
    int columns = numeric.isSparse() ? 0 : numeric.columns();
    this.means = new double[columns];
    this.precisions = new double[columns];
    measureColumns();
    Arrays.setAll(points, k -> point(k * step));
    for (Point point : points) {
      Arrays.stream(point.terms).forEach(term -> rowsWithTerm[term]++);
    }
    Arrays.stream(points).forEach(this::weigh);
  }

  /** At most {@code most} other rows, the most similar first. */
  List<Integer> nearest(int row, int most) {
    Point query = point(row);
    weigh(query);
    float[] weightOfTerm = new float[BUCKETS];
    for (int k = 0; k < query.terms.length; k++) {
      weightOfTerm[query.terms[k]] = query.weights[k];
    }
    Comparator<Match> worstFirst = Comparator.comparingDouble(Match::likeness);
    PriorityQueue<Match> best = new PriorityQueue<>(worstFirst);
    for (int k = 0; k < points.length; k++) {
      Point other = points[k];
      double cosine = 0;
      for (int term = 0; term < other.terms.length; term++) {
        cosine += other.weights[term] * weightOfTerm[other.terms[term]];
      }
      float squares = 0;
      for (int column = 0; column < means.length; column++) {
        float difference = other.numbers[column] - query.numbers[column];
        squares += difference * difference;
      }
      double likeness = cosine - squares / (2 * (means.length + COLUMNS_AT_HALF_WEIGHT));
      if (k * step != row
          && (cosine > 0 || means.length > 0)
          && hasPicture(k * step) == hasPicture(row)
          && (best.size() < most || likeness > best.element().likeness)) {
        best.add(new Match(k * step, likeness));
        if (best.size() > most) {
          best.remove();
        }
      }
    }
    return best.stream().sorted(worstFirst.reversed()).map(Match::row).toList();
  }

  /** A row without its picture stands at the mean, which is close to every other. */
  private boolean hasPicture(int row) {
    return pictures.filter(vectors -> vectors.has(row)).isPresent();
  }

  /** Welford's running mean and sum of squares. */
  private void measureColumns() {
    int[] counts = new int[means.length];
    double[] squares = new double[means.length];
    for (int row = 0; row < features.rows() && means.length > 0; row += step) {
      double[] values = numeric.row(row);
      for (int column = 0; column < means.length; column++) {
        if (Double.isFinite(values[column])) {
          double gap = values[column] - means[column];
          means[column] += gap / ++counts[column];
          squares[column] += gap * (values[column] - means[column]);
        }
      }
    }
    Arrays.setAll(precisions, c -> squares[c] > 0 ? Math.sqrt(counts[c] / squares[c]) : 0);
  }

  private Point point(int row) {
    Map<Integer, Float> terms = new TreeMap<>();
    for (Column.Text column : features.texts()) {
      String text = column.get(row);
      WORD.matcher(text == null ? "" : text.toLowerCase(Locale.ROOT))
          .results()
          .forEach(word -> terms.put(bucket(column.name() + word.group()), 1f));
    }
    for (Column.Text column : features.categories()) {
      terms.put(bucket(column.name() + column.get(row)), 1f);
    }

    float[] numbers = new float[means.length];
    if (numeric.isSparse()) {
      numeric.forEachNonZero(
          row,
          (column, value) ->
              terms.put(column % BUCKETS, Double.isFinite(value) ? (float) value : 0));
    } else {
      double[] values = numeric.row(row);
      for (int column = 0; column < numbers.length; column++) {
        double score = (values[column] - means[column]) * precisions[column];
        numbers[column] = Double.isFinite(score) ? (float) score : 0;
      }
    }
    int[] sorted = terms.keySet().stream().mapToInt(Integer::intValue).toArray();
    float[] weights = new float[sorted.length];
    int next = 0;
    for (float weight : terms.values()) {
      weights[next++] = weight;
    }
    return new Point(sorted, weights, numbers);
  }

  private void weigh(Point point) {
    double squares = 0;
    for (int k = 0; k < point.terms.length; k++) {
      point.weights[k] *=
          (float) Math.log((points.length + 1.0) / (rowsWithTerm[point.terms[k]] + 0.5));
      squares += point.weights[k] * point.weights[k];
    }
    for (int k = 0; k < point.terms.length && squares > 0; k++) {
      point.weights[k] /= (float) Math.sqrt(squares);
    }
  }

  private static int bucket(String term) {
    return (term.hashCode() * 0x9e3779b9) >>> Integer.numberOfLeadingZeros(BUCKETS - 1);
  }
}
