package org.latens.labels.internal.methods;

import java.util.List;
import org.latens.core.Run;
import org.latens.labels.internal.features.Scale;
import org.latens.labels.internal.model.Fit;

/** A learning method. It keeps no state, and has one line in {@link Methods}. */
public interface Method {
  /** The name on the command line. */
  String name();

  /** The names under which it reads {@link Settings#parameter}. */
  default List<String> parameters() {
    return List.of();
  }

  /**
   * The scaling applied before {@link #fit}, unless the user set one. A method that wants several
   * views of the features asks for NONE, then calls {@link Training#view} for each.
   */
  default Scale scaling() {
    return Scale.STANDARD;
  }

  /** Learns a scorer for rows in the form of {@code training.rows()}. */
  Fit fit(Training training, Settings settings, Run run);
}
