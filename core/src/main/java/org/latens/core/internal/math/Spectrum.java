package org.latens.core.internal.math;

import java.util.function.BiConsumer;
import org.latens.core.internal.Rng;

/** The extreme eigenvalues of a symmetric matrix whose entries are at most 1 in size. */
public record Spectrum(double smallest, double largest) {
  private static final int LANCZOS_STEPS = 300;
  private static final int BISECTIONS = 60;

  /**
   * By Lanczos iteration. Lost orthogonality only repeats eigenvalues, so it does no harm.
   *
   * @param addProduct adds the matrix times its first argument to its second
   */
  public static Spectrum of(int size, BiConsumer<double[], double[]> addProduct) {
    Rng rng = Rng.of(0, "Lanczos start");
    double[] current = new double[size];
    for (int a = 0; a < size; a++) {
      current[a] = rng.nextGaussian();
    }
    normalise(current);
    double[] previous = new double[size];
    double[] diagonal = new double[LANCZOS_STEPS];
    double[] beside = new double[LANCZOS_STEPS + 1];
    int steps = 0;
    do {
      double[] next = new double[size];
      for (int a = 0; a < size; a++) {
        next[a] = -beside[steps] * previous[a];
      }
      addProduct.accept(current, next);
      for (int a = 0; a < size; a++) {
        diagonal[steps] += next[a] * current[a];
      }
      for (int a = 0; a < size; a++) {
        next[a] -= diagonal[steps] * current[a];
      }
      beside[++steps] = normalise(next);
      previous = current;
      current = next;
    } while (steps < LANCZOS_STEPS && beside[steps] > 1e-9);
    return new Spectrum(
        eigenvalue(diagonal, beside, steps, 0, size),
        eigenvalue(diagonal, beside, steps, steps - 1, size));
  }

  private static double normalise(double[] vector) {
    double squares = 0;
    for (double value : vector) {
      squares += value * value;
    }
    double norm = Math.sqrt(squares);
    for (int a = 0; norm > 0 && a < vector.length; a++) {
      vector[a] /= norm;
    }
    return norm;
  }

  /** Bisects on the number of negative pivots, which counts the eigenvalues below the shift. */
  private static double eigenvalue(
      double[] diagonal, double[] beside, int steps, int rank, double bound) {
    double low = -bound;
    double high = bound;
    for (int bisection = 0; bisection < BISECTIONS; bisection++) {
      double shift = (low + high) / 2;
      int below = 0;
      double pivot = 1;
      for (int i = 0; i < steps; i++) {
        pivot = diagonal[i] - shift - beside[i] * beside[i] / pivot;
        pivot = pivot == 0 ? Double.MIN_NORMAL : pivot;
        below += pivot < 0 ? 1 : 0;
      }
      if (below > rank) {
        high = shift;
      } else {
        low = shift;
      }
    }
    return (low + high) / 2;
  }
}
