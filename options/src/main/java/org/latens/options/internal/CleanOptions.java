package org.latens.options.internal;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.latens.core.Monitor;
import org.latens.io.DataFiles;
import org.latens.io.LabelFile;
import org.latens.io.ReadOptions;
import org.latens.labels.Cleaner;
import org.latens.labels.Gold;
import org.latens.labels.Learner;
import picocli.CommandLine.Option;

/** The arguments of {@code labels clean}. */
public final class CleanOptions extends LearningOptions {
  @OnSpark("Verdicts count only through --verified.")
  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description =
          "The folder for the results. An earlier result there lends its checks, and its scores if the data and settings are the same.")
  public String out;

  @OnSpark
  @Option(
      names = "--cut",
      paramLabel = "P",
      description =
          "cleaned.csv drops the tags whose probability is below this (0 to 1; default: 0.5).")
  public double cut = 0.5;

  @OnSpark
  @Option(
      names = "--gold",
      paramLabel = "FILE",
      description =
          "Randomly chosen rows with all their true tags: a table of id,tags, such as a filled-in audit.csv.")
  public @Nullable String gold;

  @Option(
      names = "--scores",
      paramLabel = "FILE",
      description =
          "Your own model's held-out probabilities: id, then a column for each label. Features are then optional.")
  private @Nullable Path scores;

  @Option(
      names = "--false-share",
      paramLabel = "X",
      description =
          "The share of the given tags that you know to be false (0 to 1; default: unknown).")
  private @Nullable Double falseShare;

  @Option(
      names = "--no-model",
      description = "Write no tagger, and skip the training that only it needs.")
  public boolean noModel;

  @Option(
      names = "--audio",
      paramLabel = "COLUMN",
      description =
          "The column of sounds, as paths or bytes. The review app plays them, but they are not used as features.")
  private @Nullable String audioColumn;

  @Override
  ReadOptions toReadOptions() {
    return audioColumn == null
        ? super.toReadOptions()
        : super.toReadOptions().withAudioColumn(audioColumn);
  }

  public Cleaner toCleaner(Learner configured) {
    Cleaner cleaner = Cleaner.defaults().withLearner(configured).withCut(cut);
    cleaner = noModel ? cleaner.withoutTagger() : cleaner;
    return falseShare == null ? cleaner : cleaner.withFalseShare(falseShare);
  }

  public LabelFile readData(Monitor monitor) {
    return readData(scores != null || isRated(), monitor);
  }

  /** A cleaner with the input's ratings and split, and the user's scores as well. */
  public Cleaner withSources(Cleaner cleaner, LabelFile input, Monitor monitor) {
    Cleaner informed = withInput(cleaner, input);
    return scores == null
        ? informed
        : informed.withScores(
            DataFiles.readScores(scores, ReadOptions.defaults(), monitor)
                .matchedTo(input.data(), monitor));
  }

  public Gold readGold(List<String> labels, Monitor monitor) {
    return gold == null
        ? Gold.none()
        : Gold.of(DataFiles.readGold(Path.of(gold), labels, ReadOptions.defaults(), monitor));
  }
}
