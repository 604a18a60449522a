package org.latens.network.internal.centrality;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.latens.network.Centrality;

/**
 * How the centralities hold up as rows are dropped. The correlation stability coefficient is the
 * largest share that can go while 95% of the subsamples keep a correlation of 0.7 with the whole
 * (Epskamp, Borsboom and Fried, 2018).
 */
public final class CaseDropping {
  private static final List<Double> SHARES = List.of(0.125, 0.25, 0.375, 0.5, 0.625, 0.75);
  private static final double LEAST_CORRELATION = 0.7;
  private static final double TAIL = 0.05;

  /** For each subsample and centrality, the correlation with the whole; NaN if there is none. */
  private final List<? extends Map<Centrality, Double>> correlations;

  public CaseDropping(List<? extends Map<Centrality, Double>> correlations) {
    this.correlations = correlations;
  }

  /** About as many subsamples as resamples, and equally many for each share. */
  public static int count(int resamples) {
    return (resamples + SHARES.size() - 1) / SHARES.size() * SHARES.size();
  }

  /** The share of the rows that the subsample of this index drops. */
  public static double dropped(int index) {
    return SHARES.get(index % SHARES.size());
  }

  /**
   * Among the nodes with a value: NaN if the whole's are all alike, and 0 if only the part's are.
   */
  public static double correlation(double[] ofWhole, double[] ofPart) {
    int[] nodes =
        IntStream.range(0, ofWhole.length).filter(j -> !Double.isNaN(ofWhole[j])).toArray();
    double[] whole = Arrays.stream(nodes).mapToDouble(j -> ofWhole[j]).toArray();
    double[] part = Arrays.stream(nodes).mapToDouble(j -> ofPart[j]).toArray();
    double wholeMean = Arrays.stream(whole).average().orElse(0);
    double partMean = Arrays.stream(part).average().orElse(0);
    double products = 0;
    double wholeSquares = 0;
    double partSquares = Double.MIN_NORMAL;
    for (int i = 0; i < whole.length; i++) {
      products += (whole[i] - wholeMean) * (part[i] - partMean);
      wholeSquares += (whole[i] - wholeMean) * (whole[i] - wholeMean);
      partSquares += (part[i] - partMean) * (part[i] - partMean);
    }
    return products / Math.sqrt(wholeSquares) / Math.sqrt(partSquares);
  }

  /** The shares, and an entry for each centrality that varies among the variables. */
  public Map<String, Object> summary() {
    Map<String, Object> summary = new LinkedHashMap<>();
    summary.put("dropped", SHARES);
    summary.put("subsamples", correlations.size());
    for (Centrality centrality : Centrality.values()) {
      List<double[]> byShare =
          IntStream.range(0, SHARES.size()).mapToObj(share -> at(share, centrality)).toList();
      if (byShare.stream().flatMapToDouble(Arrays::stream).allMatch(Double::isFinite)) {
        summary.put(centrality.toString(), entry(byShare));
      }
    }
    return Collections.unmodifiableMap(summary);
  }

  private double[] at(int share, Centrality centrality) {
    return IntStream.iterate(share, i -> i < correlations.size(), i -> i + SHARES.size())
        .mapToDouble(i -> correlations.get(i).getOrDefault(centrality, Double.NaN))
        .toArray();
  }

  private static Map<String, Object> entry(List<double[]> byShare) {
    List<Double> lows = byShare.stream().map(values -> Range.quantile(values, TAIL)).toList();
    int held = (int) lows.stream().takeWhile(low -> low >= LEAST_CORRELATION).count();
    Map<String, Object> entry = new LinkedHashMap<>();
    entry.put("coefficient", held == 0 ? 0.0 : SHARES.get(held - 1));
    entry.put(
        "correlations",
        byShare.stream().map(values -> Arrays.stream(values).average().orElse(0)).toList());
    entry.put("correlations_low", lows);
    return Collections.unmodifiableMap(entry);
  }
}
