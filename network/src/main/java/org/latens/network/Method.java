package org.latens.network;

import java.util.Locale;

/** How edges and communities are estimated. */
public enum Method {
  /** Edges and communities in one model, with a probability for every edge and no penalty. */
  POSTERIOR,
  /** The algorithm of Sun, Wang and Xu (2015): a weighted lasso and a block model in turn. */
  EM,
  /** A lasso regression for each variable, then communities in the resulting graph. */
  LASSO,
  /** The graphical lasso on the correlation matrix, then communities in the resulting graph. */
  GLASSO;

  /** The name in lower case, as files and the command line spell it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
