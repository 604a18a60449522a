package org.latens.network.study;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.Run;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.DoubleKernels;

/**
 * Rows of a pairwise model: each variable's own law times exp(sum over edges of weight f(x_a)
 * g(x_b)). The scores f and g are standardised under those laws, except a Poisson count, which
 * enters as it is. Each edge of a categorical variable scores one of its levels. Every row ends a
 * chain of its own, so rows are independent.
 */
final class GibbsSampler {
  private static final int SWEEPS = 60;
  private static final int ROWS_PER_TASK = 64;
  private static final double POISSON_INTERCEPT = 2;
  private static final double COUNT_MEAN = 3;
  private static final int COUNT_STATES = 30;

  /** The log probabilities of a discrete variable's states, and one or more ways to score them. */
  private record Law(List<Double> logBase, List<double[]> scores) {}

  private final PlantedGraph graph;
  private final List<Marginal> marginals;
  private final double coupling;
  private final List<Law> laws;

  GibbsSampler(PlantedGraph graph, List<Marginal> marginals, double coupling) {
    this.graph = graph;
    this.marginals = marginals;
    this.coupling = coupling;
    this.laws = marginals.stream().map(GibbsSampler::law).toList();
  }

  private static Law law(Marginal marginal) {
    return switch (marginal) {
      case BINARY -> law(new double[] {0.5, 0.5}, new double[] {0, 1});
      case FIVE_POINT ->
          law(new double[] {0.1, 0.25, 0.3, 0.25, 0.1}, new double[] {0, 1, 2, 3, 4});
      case CATEGORY ->
          law(
              new double[] {1 / 3.0, 1 / 3.0, 1 / 3.0},
              new double[] {1, 0, 0},
              new double[] {0, 1, 0},
              new double[] {0, 0, 1});
      case DAMPED_COUNT -> {
        double[] base = new double[COUNT_STATES];
        base[0] = StrictMath.exp(-COUNT_MEAN);
        for (int count = 1; count < base.length; count++) {
          base[count] = base[count - 1] * COUNT_MEAN / count;
        }
        yield law(base, IntStream.range(0, base.length).mapToDouble(StrictMath::log1p).toArray());
      }
      default -> new Law(List.of(), List.of(new double[0]));
    };
  }

  private static Law law(double[] base, double[]... scores) {
    for (double[] score : scores) {
      double mean = 0;
      double square = 0;
      for (int state = 0; state < base.length; state++) {
        mean += base[state] * score[state];
        square += base[state] * score[state] * score[state];
      }
      for (int state = 0; state < base.length; state++) {
        score[state] = (score[state] - mean) / Math.sqrt(square - mean * mean);
      }
    }
    return new Law(Arrays.stream(base).map(StrictMath::log).boxed().toList(), List.of(scores));
  }

  /** One array of values or state numbers for each variable. */
  double[][] draw(int rows, Run run) {
    double[][] columns = new double[graph.size()][rows];
    Parallel.forEach(
        run.threads(),
        (rows - 1) / ROWS_PER_TASK + 1,
        task -> {
          int from = task * ROWS_PER_TASK;
          int count = Math.min(ROWS_PER_TASK, rows - from);
          double[][] values = chains(count, Rng.of(run.seed(), "Gibbs rows", task));
          for (int a = 0; a < columns.length; a++) {
            System.arraycopy(values[a], 0, columns[a], from, count);
          }
        });
    return columns;
  }

  private double[][] chains(int count, Rng rng) {
    double[][] values = new double[graph.size()][count];
    // scored[a][f][row] is score f of variable a. Zeros make the first sweep favour no state.
    double[][][] scored = new double[graph.size()][][];
    Arrays.setAll(scored, a -> new double[laws.get(a).scores().size()][count]);
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      for (int a = 0; a < graph.size(); a++) {
        double[][] fields = fields(a, scored, count);
        if (laws.get(a).logBase().isEmpty()) {
          drawUnbounded(marginals.get(a), fields[0], values[a], rng);
          scored[a][0] = values[a];
        } else {
          drawStates(laws.get(a), fields, values[a], scored[a], rng);
        }
      }
    }
    return values;
  }

  /** For each of a's scores, the weighted sum of the neighbours' scores that multiply it. */
  private double[][] fields(int a, double[][][] scored, int count) {
    double[][] fields = new double[scored[a].length][count];
    int[] neighbours = graph.neighbours(a);
    for (int k = 0; k < neighbours.length; k++) {
      int b = neighbours[k];
      double[] theirs = scored[b][a % scored[b].length];
      DoubleKernels.BEST.axpy(
          coupling * graph.signs(a)[k], theirs, 0, fields[b % fields.length], 0, count);
    }
    return fields;
  }

  private static void drawUnbounded(Marginal marginal, double[] field, double[] values, Rng rng) {
    for (int row = 0; row < values.length; row++) {
      values[row] =
          marginal == Marginal.POISSON
              ? poisson(StrictMath.exp(POISSON_INTERCEPT + field[row]), rng)
              : field[row] + rng.nextGaussian();
    }
  }

  /** By inversion, which is quick because negative edges keep the mean below e^2. */
  private static int poisson(double mean, Rng rng) {
    double left = rng.nextDouble();
    double mass = StrictMath.exp(-mean);
    int count = 0;
    while (left > mass && mass > 0) {
      left -= mass;
      mass *= mean / ++count;
    }
    return count;
  }

  private static void drawStates(
      Law law, double[][] fields, double[] values, double[][] scored, Rng rng) {
    int count = values.length;
    double[][] masses = new double[law.logBase().size()][count];
    double[] totals = new double[count];
    for (int state = 0; state < masses.length; state++) {
      Arrays.fill(masses[state], law.logBase().get(state));
      for (int f = 0; f < fields.length; f++) {
        DoubleKernels.BEST.axpy(law.scores().get(f)[state], fields[f], 0, masses[state], 0, count);
      }
      DoubleKernels.BEST.exp(masses[state], count);
      DoubleKernels.BEST.axpy(1, masses[state], 0, totals, 0, count);
    }
    for (int row = 0; row < count; row++) {
      double left = rng.nextDouble() * totals[row];
      int state = 0;
      while (state < masses.length - 1 && left > masses[state][row]) {
        left -= masses[state++][row];
      }
      values[row] = state;
      for (int f = 0; f < fields.length; f++) {
        scored[f][row] = law.scores().get(f)[state];
      }
    }
  }
}
