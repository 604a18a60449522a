package org.latens.options.internal;

import org.jspecify.annotations.Nullable;
import org.latens.io.LabelFile;
import org.latens.labels.Verdicts;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What training and cleaning share: the tagged table, what is known of it, and the learner. */
public abstract class LearningOptions {
  @Parameters(paramLabel = "DATA", description = "Rows with features and candidate tags.")
  public String data;

  @OnSpark
  @Option(
      names = "--verified",
      paramLabel = "FILE",
      description = "A table of id,label,verdict, such as a filled-in review.csv.")
  public @Nullable String verified;

  @Mixin public final LearnerOptions learner = new LearnerOptions();
  @Mixin public final TagOptions tags = new TagOptions();
  @Mixin public final TableOptions table = new TableOptions();

  /** The verdicts that the input holds in a column of its own. */
  public static Verdicts answers(LabelFile input) {
    Verdicts.Builder verdicts = Verdicts.builder();
    input.answers().forEach(answer -> verdicts.add(answer.id(), answer.label(), answer.accepted()));
    return verdicts.build();
  }
}
