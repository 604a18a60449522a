package org.latens.network.internal.job;

import java.util.Map;
import org.latens.network.Method;
import org.latens.network.internal.em.EmEstimator;
import org.latens.network.internal.estimate.Estimator;
import org.latens.network.internal.estimate.PartialCorrelations;
import org.latens.network.internal.glasso.GlassoEstimator;
import org.latens.network.internal.lasso.LassoEstimator;
import org.latens.network.internal.posterior.Posterior;

/** The list of methods. */
final class Estimators {
  private static final Map<Method, Estimator> ALL =
      Map.ofEntries(
          Map.entry(Method.POSTERIOR, new Posterior()),
          Map.entry(Method.EM, new EmEstimator()),
          Map.entry(Method.LASSO, new LassoEstimator()),
          Map.entry(Method.GLASSO, new GlassoEstimator()));

  private Estimators() {}

  static Estimator of(Method method) {
    Estimator estimator = ALL.get(method);
    if (estimator == null) {
      throw new IllegalStateException("no estimator is listed for " + method);
    }
    // These two see to a positive definite matrix themselves.
    return method == Method.GLASSO || method == Method.POSTERIOR
        ? estimator
        : (design, settings, context) ->
            PartialCorrelations.valid(estimator.fit(design, settings, context), design);
  }
}
