package org.latens.network.internal;

import org.latens.core.BatchSource;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.network.Network;

/** One fit from start to end: prepare the data, estimate, resample, and name the results. */
public final class Pipeline {
  public Pipeline(Settings settings, Run run) {}

  public Network fit(Table table) {
    throw new UnsupportedOperationException();
  }

  public Network fit(BatchSource<Table> batches) {
    throw new UnsupportedOperationException();
  }

  public Network fitCorrelations(Table matrix, long samples) {
    throw new UnsupportedOperationException();
  }
}
