package org.latens.network.internal.posterior;

import java.io.Serializable;
import java.util.Arrays;
import org.latens.network.Family;
import org.latens.network.internal.data.Design;

/**
 * Weak normal priors on the slopes of logistic and Poisson regressions, which count as data. Where
 * a column separates the response, or its zeros, the rows alone put the slope at infinity and the
 * sweeps would diverge.
 */
final class Ridges implements Serializable {
  private static final long serialVersionUID = 1;

  private static final double LOG_ODDS_DEVIATION = 4;

  /** Of the change in a count's log mean, for one deviation of a column. */
  private static final double LOG_MEAN_DEVIATION = 1;

  private final double[] logistic;
  private final double[] poisson;

  Ridges(Design design) {
    logistic = new double[design.columns()];
    poisson = new double[design.columns()];
    if (design.nodes().stream().anyMatch(node -> node.family() == Family.BINARY)) {
      Arrays.setAll(logistic, column -> logistic(design.column(column)));
    }
    Arrays.fill(poisson, 1 / (LOG_MEAN_DEVIATION * LOG_MEAN_DEVIATION));
  }

  /** For a response of this family, the prior's precision for each standardised column. */
  double[] of(Family response) {
    return response == Family.BINARY ? logistic : poisson;
  }

  /** A standardised binary column's two values lie sqrt(kurtosis + 3) apart. */
  static double logistic(double[] column) {
    double kurtosis = Arrays.stream(column).map(x -> x * x * x * x).average().orElse(0);
    return (kurtosis + 3) / (LOG_ODDS_DEVIATION * LOG_ODDS_DEVIATION);
  }
}
