package org.latens.network.internal.data;

import java.io.Serializable;
import java.util.List;
import org.latens.network.Family;

/**
 * What is known about one variable before the fit.
 *
 * @param levels low to high if binary or ordered words, every level if categorical, and otherwise
 *     empty
 * @param doubtful whether the description tells of a value that did not fit the others
 */
public record Node(
    String name,
    Family family,
    String description,
    List<String> levels,
    long missing,
    boolean doubtful)
    implements Serializable {

  public Node(String name, Family family, String description, List<String> levels, long missing) {
    this(name, family, description, levels, missing, false);
  }

  /** How the variable is regressed on others. Categorical: each level against the rest. */
  public Likelihood likelihood() {
    return switch (family) {
      case BINARY, CATEGORICAL -> Likelihood.BERNOULLI;
      case POISSON -> Likelihood.POISSON;
      case AUTO, GAUSSIAN, RANK -> Likelihood.NORMAL;
    };
  }

  /** The number of design columns that it has. */
  public int width() {
    return family == Family.CATEGORICAL ? Math.max(1, levels.size() - 1) : 1;
  }
}
