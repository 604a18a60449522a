package org.latens.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.latens.core.LabelSets;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.export.ResultFolder;
import org.latens.labels.Cleaner;
import org.latens.labels.Cleaning;
import org.latens.labels.Evidence;
import org.latens.review.ReviewFolder;
import picocli.CommandLine.Command;

@Command(
    name = "clean",
    description = "Says which tags are false and which are missing, and trains a tagger.",
    footer = {
      "%nExamples:",
      "  latens labels clean examples/songs.csv --tags tags --out out/songs",
      "  latens labels clean photos.csv --labels 'tag_*' --verified checked.csv --out out/photos"
    })
final class LabelsClean extends CleaningCommand {
  /** Beyond this many rows times labels, the scores are not worth their room on disk unasked. */
  private static final long MOST_SCORES_KEPT = 20_000_000;

  @Override
  void execute(Run run) throws IOException {
    Prepared job = prepare(run);
    TaggedData data = job.data();
    ReviewFolder folder = job.folder();
    Cleaner cleaner = job.cleaner().withVerdicts(folder.verdicts()).withGold(folder.gold());
    Hosted host = host();
    Optional<Evidence> earlier = host == null ? Optional.empty() : host.evidence(data);
    Cleaning cleaning =
        earlier.isPresent() ? cleaner.judge(earlier.get(), run) : cleaner.clean(data, run);
    ResultFolder result = job.results().apply(cleaning);
    if (host != null || (long) data.rows() * data.candidates().labels() <= MOST_SCORES_KEPT) {
      folder.write(result, cleaning.evidence());
    } else {
      folder.write(result);
    }
    conclude(
        "%s %s Open %s."
            .formatted(
                findings(cleaning),
                cleaning.quality().describe(),
                Path.of(options.out, "report.html")));
  }

  private static String findings(Cleaning cleaning) {
    long dropped =
        cleaning.tags().stream().filter(tag -> tag.probability() < cleaning.cut()).count();
    if (!cleaning.isSingleLabel()) {
      long likely = cleaning.missing().stream().filter(tag -> tag.probability() >= 0.5).count();
      Map<?, ?> changes = (Map<?, ?>) Objects.requireNonNull(cleaning.summary().get("corrected"));
      return "%d of %d tags are below the cut, and %d absent ones look true. corrected.csv drops %s and adds %s."
          .formatted(
              dropped,
              cleaning.tags().size(),
              likely,
              changes.get("dropped"),
              changes.get("added"));
    }
    LabelSets given = cleaning.data().candidates();
    LabelSets corrected = cleaning.corrected();
    int[] changed =
        IntStream.range(0, given.rows())
            .filter(row -> Arrays.stream(corrected.row(row)).anyMatch(k -> !given.contains(row, k)))
            .toArray();
    long filled = Arrays.stream(changed).filter(row -> given.size(row) == 0).count();
    return "%d of %d tags are below the cut. corrected.csv gives %d rows another class%s."
        .formatted(
            dropped,
            cleaning.tags().size(),
            changed.length - filled,
            filled == 0 ? "" : ", and %d unlabelled ones their likeliest".formatted(filled));
  }
}
