package org.latens.options.internal;

import org.jspecify.annotations.Nullable;
import org.latens.labels.Cleaner;
import picocli.CommandLine.Option;

/** The arguments of {@code labels clean}. */
public final class CleanOptions extends LearningOptions {
  @OnSpark("Verdicts count only through --verified.")
  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder for the results. Verdicts in its review.csv are carried over.")
  public String out;

  @OnSpark
  @Option(
      names = "--cut",
      paramLabel = "P",
      description =
          "The cleaned table drops the tags less probable than this (0 to 1; default: 0.5).")
  public double cut = 0.5;

  @Option(
      names = "--false-share",
      paramLabel = "X",
      description =
          "The share of the given tags that you know to be false (0 to 1; default: unknown).")
  private @Nullable Double falseShare;

  public Cleaner toCleaner() {
    Cleaner cleaner = Cleaner.defaults().withLearner(learner.toLearner()).withCut(cut);
    return falseShare == null ? cleaner : cleaner.withFalseShare(falseShare);
  }
}
