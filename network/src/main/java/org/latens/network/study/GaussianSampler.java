package org.latens.network.study;

import org.latens.core.Run;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.DoubleKernels;
import org.latens.core.internal.math.Spectrum;

/**
 * Normal rows with precision I - coupling A, for a signed adjacency matrix A. It multiplies white
 * noise by a Chebyshev polynomial in A that equals the inverse square root to about nine digits, so
 * no dense factor is ever formed.
 */
final class GaussianSampler {
  private static final int ROWS_PER_TASK = 64;
  private static final double LOG_ACCURACY = 21;

  private final PlantedGraph graph;
  private final double centre;
  private final double radius;
  private final double[] coefficients;

  private GaussianSampler(PlantedGraph graph, double coupling) {
    this.graph = graph;
    Spectrum spectrum = graph.spectrum();
    double pole = 1 / coupling;
    double margin = 0.05 * Math.min(1, pole - spectrum.largest());
    centre = (spectrum.largest() + spectrum.smallest()) / 2;
    radius = (spectrum.largest() - spectrum.smallest()) / 2 + margin;
    // The terms fall geometrically, at a rate set by the distance to the pole.
    double distance = (pole - centre) / radius;
    double rate = StrictMath.log(distance + Math.sqrt(distance * distance - 1));
    coefficients = new double[2 + (int) (LOG_ACCURACY / rate)];
    int terms = coefficients.length;
    for (int node = 0; node < terms; node++) {
      double angle = Math.PI * (node + 0.5) / terms;
      double value = 1 / Math.sqrt(1 - coupling * (centre + radius * StrictMath.cos(angle)));
      for (int term = 0; term < terms; term++) {
        coefficients[term] += (term == 0 ? 1 : 2) * value * StrictMath.cos(term * angle) / terms;
      }
    }
  }

  /** One array of values for each variable. */
  static double[][] draw(PlantedGraph graph, double coupling, int rows, Run run) {
    GaussianSampler sampler = new GaussianSampler(graph, coupling);
    double[][] columns = new double[graph.size()][rows];
    Parallel.forEach(
        run.threads(),
        (rows - 1) / ROWS_PER_TASK + 1,
        task -> {
          int from = task * ROWS_PER_TASK;
          sampler.fill(columns, from, Math.min(ROWS_PER_TASK, rows - from), run.seed());
        });
    return columns;
  }

  private void fill(double[][] columns, int from, int count, long seed) {
    double[][] current = new double[graph.size()][count];
    double[][] previous = new double[graph.size()][count];
    for (int row = 0; row < count; row++) {
      Rng rng = Rng.of(seed, "normal row", from + row);
      for (double[] values : current) {
        values[row] = rng.nextGaussian();
      }
    }
    for (int term = 0; term < coefficients.length; term++) {
      double scale = (term == 0 ? 1 : 2) / radius;
      for (int a = 0; a < graph.size(); a++) {
        DoubleKernels.BEST.axpy(coefficients[term], current[a], 0, columns[a], from, count);
        advance(a, scale, current, previous[a]);
      }
      double[][] next = previous;
      previous = current;
      current = next;
    }
  }

  /** Overwrites T(k - 1) z with T(k + 1) z = scale (A - centre) T(k) z - T(k - 1) z. */
  private void advance(int a, double scale, double[][] current, double[] values) {
    double[] own = current[a];
    for (int row = 0; row < values.length; row++) {
      values[row] = -scale * centre * own[row] - values[row];
    }
    int[] neighbours = graph.neighbours(a);
    for (int k = 0; k < neighbours.length; k++) {
      DoubleKernels.BEST.axpy(
          scale * graph.signs(a)[k], current[neighbours[k]], 0, values, 0, values.length);
    }
  }
}
