package org.latens.options.internal;

import org.jspecify.annotations.Nullable;
import org.latens.core.internal.Arguments;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of {@code network fit}. */
public final class FitOptions {
  @Parameters(paramLabel = "DATA", description = "A table with one row for each sample.")
  public String data;

  @OnSpark
  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder for the results.")
  public String out;

  @Option(
      names = "--samples",
      paramLabel = "N",
      description = "DATA is a correlation matrix from N rows (3 or more).")
  public @Nullable Long samples;

  @Option(names = "--transpose", description = "DATA has one row for each variable.")
  public boolean transpose;

  @OnSpark
  @Option(
      names = "--min-probability",
      paramLabel = "P",
      description = "List the edges at least this probable (0 to 1; default: 0.5).")
  public double minProbability = 0.5;

  @OnSpark
  @Option(
      names = "--groups",
      paramLabel = "FILE",
      description =
          "Your own groups, for bridge centralities and the figure's colours (a table of variable,group; default: none).")
  public @Nullable String groups;

  @Option(
      names = "--min-weight",
      paramLabel = "W",
      description = "The size of the weakest edge that the figure draws (0 or more; default: 0).")
  public double minWeight;

  @Mixin public final NetworkOptions model = new NetworkOptions();
  @Mixin public final TableOptions table = new TableOptions();

  public void check() {
    Arguments.between("`minProbability`", minProbability, 0.0, 1.0);
  }
}
