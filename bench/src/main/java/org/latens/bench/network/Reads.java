package org.latens.bench.network;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.latens.core.Column;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.core.internal.Rng;
import org.latens.network.study.SimulatedData;
import org.latens.network.study.Simulation;

/** Gaussian networks that are seen only through sequencing reads. */
final class Reads {
  private Reads() {}

  /**
   * The variables are log abundances with deviations from 0.5 to 2.5 and means of deviation 1.5.
   * Each row is a Poisson sample of its shares, at a depth that varies about 50-fold.
   */
  static Planted draw(Simulation design, double depth, long seed) {
    SimulatedData truth = design.draw(Run.defaults().withSeed(seed).withThreads(1));
    Rng rng = Rng.of(seed, "reads");
    List<double[]> abundances = new ArrayList<>();
    for (Column column : truth.table().columns()) {
      double mean = 1.5 * rng.nextGaussian();
      double deviation = 0.5 + 2 * rng.nextDouble();
      abundances.add(
          Arrays.stream(standardised(column)).map(z -> Math.exp(mean + deviation * z)).toArray());
    }
    double[][] counts = new double[design.rows()][design.variables()];
    for (int row = 0; row < counts.length; row++) {
      int at = row;
      double total = abundances.stream().mapToDouble(taxon -> taxon[at]).sum();
      double scale = depth * Math.exp(0.8 * rng.nextGaussian()) / total;
      Arrays.setAll(counts[row], j -> poisson(scale * abundances.get(j)[at], rng));
    }
    return new Planted(Table.of(truth.table().names(), counts), truth.edges());
  }

  static double poisson(double mean, Rng rng) {
    if (mean > 50) {
      return Math.max(0, Math.rint(mean + Math.sqrt(mean) * rng.nextGaussian()));
    }
    int count = 0;
    for (double time = -Math.log(rng.nextDouble()); time < mean; count++) {
      time -= Math.log(rng.nextDouble());
    }
    return count;
  }

  static double[] standardised(Column column) {
    double[] values = ((Column.Numeric) column).toArray();
    double deviation = Math.sqrt(Arrays.stream(values).map(x -> x * x).average().orElse(1));
    return Arrays.stream(values).map(x -> x / deviation).toArray();
  }
}
