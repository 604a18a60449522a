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
import org.latens.io.internal.CsvWriter;
import org.latens.io.internal.Words;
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
  @Override
  void execute(Run run) throws IOException {
    Prepared job = prepare(run);
    TaggedData data = job.data();
    ReviewFolder folder = job.folder();
    Cleaner cleaner = job.cleaner().withVerdicts(folder.verdicts()).withGold(folder.gold());
    Hosted host = host();
    Optional<Evidence> given = host == null ? Optional.empty() : host.evidence(data);
    Cleaning cleaning =
        given.isPresent()
            ? cleaner.judge(given.get(), run)
            : (options.noModel ? folder.evidence() : folder.evidenceWithTagger())
                .map(cleaner::withEarlier)
                .orElse(cleaner)
                .clean(data, run);
    folder.write(job.results().apply(cleaning), cleaning.evidence());
    conclude(
        "%s %s Open %s."
            .formatted(
                findings(cleaning),
                cleaning.quality().describe(),
                Path.of(options.out, "report.html")));
  }

  private static String findings(Cleaning cleaning) {
    long doubtful =
        cleaning.tags().stream().filter(tag -> tag.probability() < cleaning.cut()).count();
    String opening =
        "%d of %d tags have a probability below %s of being true"
            .formatted(doubtful, cleaning.tags().size(), CsvWriter.format(cleaning.cut()));
    if (!cleaning.isSingleLabel()) {
      long likely = cleaning.missing().stream().filter(tag -> tag.probability() >= 0.5).count();
      Map<?, ?> changes = (Map<?, ?>) Objects.requireNonNull(cleaning.summary().get("corrected"));
      return "%s, and %s probably missing. corrected.csv acts only on firm evidence: it drops %s and adds %s."
          .formatted(
              opening,
              likely + (likely == 1 ? " more is" : " more are"),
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
    String rows = Words.count(changed.length - filled, "row");
    return "%s. corrected.csv %s%s."
        .formatted(
            opening,
            cleaning.annotators().isEmpty()
                ? "acts only on firm evidence: it gives %s another class".formatted(rows)
                : "has the consensus, which in %s is a class that no annotator gave"
                    .formatted(rows),
            filled == 0
                ? ""
                : ", and gives %s the likeliest".formatted(Words.count(filled, "unlabelled row")));
  }
}
