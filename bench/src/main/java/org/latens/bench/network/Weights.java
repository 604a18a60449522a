package org.latens.bench.network;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.latens.core.internal.math.Cholesky;
import org.latens.network.Edge;
import org.latens.network.Network;
import org.latens.network.Variable;
import org.latens.network.study.Pair;
import org.latens.network.study.SimulatedData;

/** A matrix of partial correlations, with zeros on its diagonal. */
record Weights(List<String> names, double[][] values) {
  /** Those of weights.csv. */
  static Weights of(Network network) {
    Weights weights = zero(network.variables().stream().map(Variable::name).toList());
    for (Edge edge : network.edges(0)) {
      weights.set(Pair.of(edge.from(), edge.to()), edge.weight());
    }
    return weights;
  }

  static Weights of(SimulatedData truth) {
    Weights weights = zero(truth.table().names());
    truth.edges().forEach(pair -> weights.set(pair, truth.weight(pair)));
    return weights;
  }

  private static Weights zero(List<String> names) {
    return new Weights(names, new double[names.size()][names.size()]);
  }

  private void set(Pair pair, double weight) {
    int a = names.indexOf(pair.first());
    int b = names.indexOf(pair.second());
    values[a][b] = values[b][a] = weight;
  }

  List<Pair> edges() {
    List<Pair> edges = new ArrayList<>();
    for (int a = 0; a < values.length; a++) {
      for (int b = 0; b < a; b++) {
        if (values[a][b] != 0) {
          edges.add(Pair.of(names.get(a), names.get(b)));
        }
      }
    }
    return edges;
  }

  double[] strengths() {
    return Arrays.stream(values).mapToDouble(r -> Arrays.stream(r).map(Math::abs).sum()).toArray();
  }

  /** I - W. */
  double[][] precision() {
    double[][] precision = new double[values.length][];
    for (int a = 0; a < values.length; a++) {
      precision[a] = Arrays.stream(values[a]).map(weight -> -weight).toArray();
      precision[a][a] = 1;
    }
    return precision;
  }

  /**
   * The mean gain in log-likelihood over independence, for normal rows with the correlations S:
   * (log det K - tr KS + p) / 2, where K is I - W scaled so that every variance is 1.
   */
  double gainOn(double[][] correlations) {
    double[][] precision = precision();
    Cholesky factor = Cholesky.of(precision);
    double[] variances = factor.inverseDiagonal();
    double twice = factor.logDeterminant() + variances.length;
    for (int a = 0; a < variances.length; a++) {
      twice += Math.log(variances[a]);
      for (int b = 0; b < variances.length; b++) {
        twice -= precision[a][b] * Math.sqrt(variances[a] * variances[b]) * correlations[a][b];
      }
    }
    return twice / 2;
  }
}
