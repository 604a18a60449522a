package org.latens.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.io.DataFiles;
import org.latens.io.LabelFile;
import org.latens.labels.Learner;
import org.latens.labels.Tagger;
import org.latens.labels.Verdicts;
import org.latens.options.internal.LearningOptions;
import org.latens.options.internal.TrainOptions;
import org.latens.review.VerdictFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "train",
    description = "Trains a tagger on candidate tags, some of which are false.",
    footer = "%nExample:%n  latens labels train examples/songs.csv --out out/songs.latens")
final class LabelsTrain extends Job {
  @Mixin private final TrainOptions options = new TrainOptions();

  @Override
  void execute(Run run) throws IOException {
    Path data = Path.of(options.data);
    Path out = Path.of(options.out);
    Learner configured = options.learner.toLearner();
    LabelFile input =
        DataFiles.readTagged(
            data, options.tags.applyTo(options.table.toReadOptions()), run.monitor());
    TaggedData rows = input.data();
    Verdicts verdicts = LearningOptions.answers(input);
    if (options.verified != null) {
      Path verified = Path.of(options.verified);
      verdicts = verdicts.updatedWith(VerdictFile.read(verified, rows, run.monitor()));
    }
    Tagger tagger = configured.withVerdicts(verdicts).fit(rows, run).withReading(input.reading());
    tagger.save(out);
    conclude("Wrote a tagger for " + tagger.labels().size() + " labels to " + out + ".");
  }
}
