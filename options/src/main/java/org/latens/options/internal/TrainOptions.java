package org.latens.options.internal;

import picocli.CommandLine.Option;

/** The arguments of {@code labels train}. */
public final class TrainOptions extends LearningOptions {
  @OnSpark
  @Option(
      names = "--out",
      required = true,
      paramLabel = "MODEL",
      description = "The model file to write.")
  public String out;
}
