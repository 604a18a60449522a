package org.latens.network.internal.result;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.latens.network.Edge;
import org.latens.network.PairDifference;
import org.latens.network.internal.centrality.Range;

/**
 * The edges or variables that are compared on one measure.
 *
 * @param share the share of the rows in a resample
 */
record Contrasts(String measure, List<Item> items, double share) {
  /** The pairs grow with the square of this. */
  private static final int MOST_ITEMS = 300;

  /** A value, the probability of its being listed (1 if it always is), and its resampled values. */
  record Item(String name, double value, double probability, Supplier<double[]> resampled) {}

  private record Pair(String measure, String a, String b, double difference, Edge.Interval interval)
      implements PairDifference {}

  /** All pairs of the largest listed items, with the larger in size first. */
  List<PairDifference> pairs(double minProbability) {
    List<Item> listed =
        items.stream()
            .filter(item -> !Double.isNaN(item.value) && item.probability >= minProbability)
            .sorted(Comparator.comparingDouble(item -> -Math.abs(item.value)))
            .limit(MOST_ITEMS)
            .toList();
    List<double[]> resampled = listed.stream().map(item -> item.resampled.get()).toList();
    List<PairDifference> pairs = new ArrayList<>();
    for (int i = 0; i < listed.size(); i++) {
      for (int j = i + 1; j < listed.size(); j++) {
        double[] a = resampled.get(i);
        double[] b = resampled.get(j);
        double[] differences = new double[a.length];
        Arrays.setAll(differences, r -> a[r] - b[r]);
        double difference = listed.get(i).value - listed.get(j).value;
        Range range = Range.about(difference, differences, share);
        pairs.add(new Pair(measure, listed.get(i).name, listed.get(j).name, difference, range));
      }
    }
    return pairs;
  }
}
