package org.latens.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.latens.core.Monitor;
import org.latens.core.TaggedData;
import org.latens.core.internal.AtomicFile;
import org.latens.labels.Verdicts;

/** Gathers the verdicts for a run of {@code clean}, and sees that none in its folder is lost. */
final class ReviewLoop {
  private final Path folder;
  private final Path review;
  private final TaggedData data;
  private final Monitor monitor;
  private final Optional<FileTime> reviewedAt;

  ReviewLoop(Path folder, TaggedData data, Monitor monitor) throws IOException {
    this.folder = folder;
    this.review = folder.resolve(VerdictFile.REVIEW);
    this.data = data;
    this.monitor = monitor;
    this.reviewedAt = lastSaved();
  }

  /** The verdicts in the folder's review.csv and in the given file, which wins a conflict. */
  Verdicts gather(@Nullable Path verified) {
    Verdicts carried =
        reviewedAt.isPresent() ? new VerdictFile(review).verdictsOn(data) : Verdicts.none();
    if (!carried.isEmpty()) {
      monitor.notice("Carried over " + carried.size() + " verdicts from " + review + ".");
    }
    if (verified == null) {
      return carried;
    }
    Verdicts given = new VerdictFile(verified).verdictsOn(data, folder);
    monitor.notice("Read " + given.size() + " verdicts from " + verified + ".");
    for (String id : given.ids()) {
      given
          .row(id)
          .forEach(
              (label, isTrue) -> {
                if (carried.get(id, label).filter(earlier -> !earlier.equals(isTrue)).isPresent()) {
                  monitor.notice(
                      "%s changes the verdict on tag \"%s\" of row %s to %s."
                          .formatted(verified, label, id, isTrue ? "yes" : "no"));
                }
              });
    }
    return carried.updatedWith(given);
  }

  /** Copies review.csv aside if someone saved it while the model was training. */
  void keepLateEdits() throws IOException {
    if (lastSaved().isEmpty() || lastSaved().equals(reviewedAt)) {
      return;
    }
    Path copy = folder.resolve("review-edited-1.csv");
    for (int number = 2; Files.exists(copy); number++) {
      copy = folder.resolve("review-edited-" + number + ".csv");
    }
    AtomicFile.write(copy, out -> Files.copy(review, out));
    monitor.notice(
        review + " changed during this run. It is kept as " + copy + "; pass that to --verified.");
  }

  private Optional<FileTime> lastSaved() throws IOException {
    return Files.isRegularFile(review) && Files.size(review) > 0
        ? Optional.of(Files.getLastModifiedTime(review))
        : Optional.empty();
  }
}
