package org.latens.network;

import java.util.OptionalDouble;

/**
 * How well one number of communities explains the data. Latens supplies the implementation; do not
 * write another.
 */
public interface CommunityEvidence {
  /** The number of communities. */
  int communities();

  /**
   * The approximate log evidence. Higher is better; only differences within a fit have meaning.
   * Where several scales have evidence, the reported one need not have the most.
   */
  double score();

  /**
   * The information in its groups for their complexity. Unless a number is asked for, the one with
   * most is chosen. Empty if a smaller number has more evidence, which rules this one out.
   */
  OptionalDouble merit();
}
