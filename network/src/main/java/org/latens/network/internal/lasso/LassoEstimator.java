package org.latens.network.internal.lasso;

import org.latens.network.internal.Context;
import org.latens.network.internal.Settings;
import org.latens.network.internal.data.Design;
import org.latens.network.internal.estimate.Estimate;
import org.latens.network.internal.estimate.Estimator;
import org.latens.network.internal.selection.PenaltySearch;

/** Neighbourhood selection (Meinshausen and Buehlmann, 2006), and then communities. */
public final class LassoEstimator implements Estimator {
  @Override
  public Estimate fit(Design design, Settings settings, Context context) {
    return PenaltySearch.choose(LassoModel.nodeWise(design, context), settings, context.run())
        .withCommunities(settings, context);
  }
}
