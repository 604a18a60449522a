package org.latens.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.latens.core.LabelSets;
import org.latens.core.Run;
import org.latens.core.internal.Names;
import org.latens.export.ResultFolder;
import org.latens.io.DataFiles;
import org.latens.io.LabelFile;
import org.latens.labels.Cleaner;
import org.latens.labels.Cleaning;
import org.latens.labels.study.Metrics;
import org.latens.options.internal.CleanOptions;
import org.latens.review.ReviewFolder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "clean",
    description = "Says which tags are false and which are missing, and trains a tagger.",
    footer = {
      "%nExamples:",
      "  latens labels clean examples/songs.csv --tags tags --out out/songs",
      "  latens labels clean photos.csv --labels 'tag_*' --verified checked.csv --out out/photos"
    })
final class LabelsClean extends Job {
  @Mixin private final CleanOptions options = new CleanOptions();

  @Override
  void execute(Run run) throws IOException {
    Path data = Path.of(options.data);
    Path out = Path.of(options.out);
    Path verified = options.verified == null ? null : Path.of(options.verified);
    Cleaner cleaner = options.toCleaner();
    LabelFile input =
        DataFiles.readTagged(
            data, options.tags.applyTo(options.table.toReadOptions()), run.monitor());
    ReviewFolder folder = ReviewFolder.open(out, input.data(), run.monitor());
    if (verified != null) {
      folder.add(verified);
    }
    double read = lap();
    Cleaning cleaning = cleaner.withVerdicts(folder.verdicts()).clean(input.data(), run);
    ResultFolder result = described(ResultFolder.of(cleaning, input), data, run, read);
    if (input.truth().isPresent()) {
      result = result.withEntry("against_truth", againstTruth(cleaning, input.truth().get()));
    }
    folder.write(result);
    long dropped = cleaning.tags().stream().filter(tag -> tag.probability() < options.cut).count();
    long likely = cleaning.missing().stream().filter(tag -> tag.probability() >= 0.5).count();
    conclude(
        "%d of %d tags are below the cut, and %d absent ones look true. %s Open %s."
            .formatted(
                dropped,
                cleaning.tags().size(),
                likely,
                cleaning.quality().describe(),
                out.resolve("report.html")));
  }

  /** A file's true labels serve only here, to score the finished result. */
  private static Map<String, Object> againstTruth(Cleaning cleaning, LabelSets truth) {
    List<Cleaning.Tag> open =
        cleaning.tags().stream().filter(tag -> tag.verdict().isEmpty()).toList();
    Map<String, Integer> labels = Names.positions(truth.names());
    boolean[] isTrue = new boolean[open.size()];
    for (int k = 0; k < isTrue.length; k++) {
      isTrue[k] = truth.contains(open.get(k).row(), labels.getOrDefault(open.get(k).label(), -1));
    }
    double[] probabilities = open.stream().mapToDouble(Cleaning.Tag::probability).toArray();
    return Map.of("auc", Metrics.auc(probabilities, isTrue));
  }
}
