package org.latens.network;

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
}
