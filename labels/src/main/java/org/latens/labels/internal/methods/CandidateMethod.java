package org.latens.labels.internal.methods;

import org.latens.core.Run;
import org.latens.labels.internal.model.Fit;

/** A method that learns from sets of candidates, and allows for the false ones in its own way. */
public interface CandidateMethod extends Method {
  /** Learns a scorer for rows in the form of {@code training.rows()}. */
  Fit fit(Training training, Settings settings, Run run);
}
