package org.latens.network.internal.lasso;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.network.internal.data.Design;

/** Each family's fitted minus observed values on the penalty's scale, by the textbook formulas. */
final class PlainScores {
  private PlainScores() {}

  /** One array for each of the node's columns. Also writes its rows of the coefficient matrix. */
  static double[][] residuals(Design design, int node, NodeFit fit, double[][] coefficients) {
    int first = design.firstColumn(node);
    int width = design.firstColumn(node + 1) - first;
    double[][] fields = new double[width][design.rows()];
    for (int i = 0; i < fit.starts[0]; i++) {
      add(fit.coefficients[i], unpenalised(design).get(i / width), fields[i % width]);
    }
    for (int n = 0; n < fit.degree(); n++) {
      for (int i = 0; i < fit.starts[n + 1] - fit.starts[n]; i++) {
        int column = design.firstColumn(fit.neighbour(n)) + i / width;
        double value = fit.coefficients[fit.starts[n] + i];
        coefficients[first + i % width][column] = value;
        add(value, design.column(column), fields[i % width]);
      }
    }
    double[] y = design.response(node);
    int[] seen = IntStream.range(0, y.length).filter(row -> !Double.isNaN(y[row])).toArray();
    double total = Arrays.stream(seen).mapToDouble(row -> y[row]).sum();
    double[][] residuals = new double[width][y.length];
    switch (design.nodes().get(node).family()) {
      case BINARY -> {
        double share = total / seen.length;
        double spread = Math.sqrt(total * (1 - share) / y.length);
        for (int row : seen) {
          double odds = share / (1 - share) * Math.exp(fit.slopeScale * fields[0][row]);
          residuals[0][row] = (odds / (1 + odds) - y[row]) / spread;
        }
      }
      case POISSON -> {
        double[] depth = Arrays.stream(design.offset()).map(Math::exp).toArray();
        double rate = total / Arrays.stream(seen).mapToDouble(row -> depth[row]).sum();
        double squares =
            Arrays.stream(seen).mapToDouble(row -> Math.pow(y[row] - rate * depth[row], 2)).sum();
        double spread = Math.sqrt(Math.max(total, squares) / y.length);
        for (int row : seen) {
          double mean = rate * depth[row] * Math.exp(fit.slopeScale * fields[0][row]);
          residuals[0][row] = (mean - y[row]) / spread;
        }
      }
      case CATEGORICAL -> multinomial(design, node, fields, residuals);
      default -> Arrays.setAll(residuals[0], row -> fit.slopeScale * fields[0][row] - y[row]);
    }
    return residuals;
  }

  private static void multinomial(Design design, int node, double[][] fields, double[][] out) {
    double[] y = design.response(node);
    double[] counts = new double[fields.length + 1];
    Arrays.stream(y).forEach(level -> counts[(int) level]++);
    double[][] codes = new double[counts.length][fields.length];
    for (int row = 0; row < y.length; row++) {
      for (int j = 0; j < fields.length; j++) {
        codes[(int) y[row]][j] +=
            design.column(design.firstColumn(node) + j)[row] / counts[(int) y[row]];
      }
    }
    for (int row = 0; row < y.length; row++) {
      double[] masses = counts.clone();
      for (int level = 0; level < counts.length; level++) {
        for (int j = 0; j < fields.length; j++) {
          masses[level] *= Math.exp(codes[level][j] * fields[j][row]);
        }
      }
      double total = Arrays.stream(masses).sum();
      for (int level = 0; level < counts.length; level++) {
        for (int j = 0; j < fields.length; j++) {
          out[j][row] += (masses[level] / total - (y[row] == level ? 1 : 0)) * codes[level][j];
        }
      }
    }
  }

  /** The intercept and the covariates. */
  static List<double[]> unpenalised(Design design) {
    List<double[]> columns = new ArrayList<>(design.covariates());
    columns.add(0, IntStream.range(0, design.rows()).mapToDouble(row -> 1).toArray());
    return columns;
  }

  static double meanProduct(double[] x, double[] y) {
    double sum = 0;
    for (int row = 0; row < x.length; row++) {
      sum += x[row] * y[row];
    }
    return sum / x.length;
  }

  private static void add(double scale, double[] x, double[] target) {
    Arrays.setAll(target, row -> target[row] + scale * x[row]);
  }
}
