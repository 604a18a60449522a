package org.latens.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.latens.core.BatchSource;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.Run;
import org.latens.export.PredictionFile;
import org.latens.io.DataFiles;
import org.latens.io.FeatureSchema;
import org.latens.labels.Tagger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "predict",
    description = "Scores or tags new rows, in constant memory. Features are matched by name.",
    footer =
        "%nExample:%n  latens labels predict out/songs.latens examples/songs.csv --out out/scores.csv")
final class LabelsPredict extends Job {
  @Parameters(index = "0", paramLabel = "MODEL", description = "A file from train or clean.")
  private Path model;

  @Parameters(index = "1", paramLabel = "DATA", description = "Rows, with or without tags.")
  private Path data;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "The CSV to write: id, then one column of scores for each label.")
  private Path out;

  @Option(
      names = "--top",
      paramLabel = "K",
      description = "Write each row's K best labels instead.")
  private @Nullable Integer top;

  @Option(
      names = "--sets",
      description = "Write each row's tag set instead, at thresholds tuned for F1.")
  private boolean sets;

  @Mixin private final TagOptions tags = new TagOptions();
  @Mixin private final TableOptions table = new TableOptions();

  @Override
  void execute(Run run) throws IOException {
    if (sets && top != null) {
      throw new InputException("--top and --sets ask for different files; give one of them");
    }
    PredictionFile form =
        top != null
            ? PredictionFile.top(top)
            : sets ? PredictionFile.tags() : PredictionFile.scores();
    Destinations.checkFile(out, List.of(model, data));
    Tagger tagger = Tagger.load(model);
    FeatureSchema schema =
        FeatureSchema.of(tagger.numericNames(), tagger.categoryNames(), tagger.textNames());
    BatchSource<Features> rows =
        DataFiles.streamFeatures(data, schema, tags.applyTo(table.toReadOptions()), run.monitor());
    conclude(
        "Wrote predictions for " + form.write(tagger, rows, run, out) + " rows to " + out + ".");
  }
}
