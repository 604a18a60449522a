package org.latens.io.internal;

import java.io.IOException;
import java.util.List;
import org.latens.core.BatchSource;
import org.latens.core.Features;
import org.latens.core.Table;

/** One file, as each job reads it. */
public interface Format {
  Labelled readTagged() throws IOException;

  /** The variables of a network. If {@code whole}, there is one batch. */
  BatchSource<Table> variables(boolean whole) throws IOException;

  /** A model's features. Labels need not be there. */
  BatchSource<Features> features(Wanted wanted) throws IOException;

  /** True labels, for scores of the given labels and number of rows. */
  default Tags readTruth(List<String> labels, int rows) throws IOException {
    return Tags.of(readTagged());
  }
}
