package org.latens.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.io.DataFiles;
import org.latens.labels.Learner;
import org.latens.labels.Tagger;
import org.latens.review.VerdictFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "train",
    description = "Trains a tagger on candidate tags, some of which are false.",
    footer = "%nExample:%n  latens labels train examples/songs.csv --out out/songs.latens")
final class LabelsTrain extends Job {
  @Parameters(paramLabel = "DATA", description = "Rows with features and candidate tags.")
  private Path data;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "MODEL",
      description = "The model file to write.")
  private Path out;

  @Option(
      names = "--verified",
      paramLabel = "FILE",
      description = "A table of id,label,verdict, such as a filled-in review.csv.")
  private @Nullable Path verified;

  @Mixin private final LearnerOptions learner = new LearnerOptions();
  @Mixin private final TagOptions tags = new TagOptions();
  @Mixin private final TableOptions table = new TableOptions();

  @Override
  void execute(Run run) throws IOException {
    Learner configured = learner.toLearner();
    Destinations.checkFile(out, tags.inputs(data));
    TaggedData rows =
        DataFiles.readTagged(data, tags.applyTo(table.toReadOptions()), run.monitor()).data();
    if (verified != null) {
      Destinations.checkFile(out, List.of(verified));
      configured = configured.withVerdicts(VerdictFile.read(verified, rows));
    }
    Tagger tagger = configured.fit(rows, run);
    tagger.save(out);
    conclude("Wrote a tagger for " + tagger.labels().size() + " labels to " + out + ".");
  }
}
