package org.latens.network.internal;

import java.util.Map;
import org.latens.network.Method;

/** The list of methods. */
final class Estimators {
  private static final Map<Method, Estimator> ALL =
      Map.ofEntries(
          // One entry for each method.
          );

  private Estimators() {}

  static Estimator of(Method method) {
    Estimator estimator = ALL.get(method);
    if (estimator == null) {
      throw new IllegalStateException("no estimator is listed for " + method);
    }
    return estimator;
  }
}
