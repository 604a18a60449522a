package org.latens.labels.internal.methods;

import java.util.List;
import org.latens.labels.internal.features.Scale;

/** A {@link CandidateMethod} or a {@link TargetMethod}. It keeps no state. */
public interface Method {
  /** The name on the command line. */
  String name();

  /** The names under which it reads {@link Settings#parameter}. */
  default List<String> parameters() {
    return List.of();
  }

  /**
   * The scaling applied before it learns, unless the user set one. A method that wants several
   * views of the features asks for NONE, then calls {@link Training#view} for each.
   */
  default Scale scaling() {
    return Scale.STANDARD;
  }
}
