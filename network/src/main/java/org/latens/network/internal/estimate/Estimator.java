package org.latens.network.internal.estimate;

import org.latens.network.internal.Context;
import org.latens.network.internal.Settings;
import org.latens.network.internal.data.Design;

/** One method of finding edges and communities. Resampling calls it from several threads. */
public interface Estimator {
  /** Fits the data. Notices go to the monitor of the context's run. */
  Estimate fit(Design design, Settings settings, Context context);
}
