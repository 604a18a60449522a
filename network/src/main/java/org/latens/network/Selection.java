package org.latens.network;

import java.util.Locale;

/** How a penalised method chooses its penalty. */
public enum Selection {
  /** The extended Bayesian information criterion. */
  EBIC,
  /** The stability of edges over subsamples. */
  STARS,
  /** Cross-validation. */
  CV;

  /** The name in lower case, as files and the command line spell it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
