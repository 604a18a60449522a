package org.latens.review;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Optional;
import org.latens.core.Monitor;
import org.latens.core.TaggedData;
import org.latens.core.internal.AtomicFile;
import org.latens.export.ResultFolder;
import org.latens.labels.Verdicts;

/**
 * The folder of a cleaning's results, seen as the keeper of its verdicts: none in it is lost when a
 * new result is written.
 *
 * <pre>{@code
 * ReviewFolder folder = ReviewFolder.open(Path.of("out"), data, monitor);
 * Cleaning cleaning = Cleaner.defaults().withVerdicts(folder.verdicts()).clean(data);
 * folder.write(ResultFolder.of(cleaning));
 * }</pre>
 */
public final class ReviewFolder {
  private final Path folder;
  private final Path review;
  private final TaggedData data;
  private final Monitor monitor;
  private final Optional<FileTime> reviewedAt;
  private Verdicts verdicts;

  private ReviewFolder(Path folder, TaggedData data, Monitor monitor) throws IOException {
    this.folder = folder;
    this.review = folder.resolve(VerdictFile.REVIEW);
    this.data = data;
    this.monitor = monitor;
    this.reviewedAt = lastSaved();
    this.verdicts = reviewedAt.isPresent() ? VerdictFile.read(review, data) : Verdicts.none();
    if (!verdicts.isEmpty()) {
      monitor.notice("Carried over " + verdicts.size() + " verdicts from " + review + ".");
    }
  }

  /** Reads the verdicts in a folder, which need not exist yet. */
  public static ReviewFolder open(Path folder, TaggedData data, Monitor monitor)
      throws IOException {
    return new ReviewFolder(folder, data, monitor);
  }

  public Verdicts verdicts() {
    return verdicts;
  }

  /** Adds the verdicts of a {@link VerdictFile}, which win a conflict. */
  public void add(Path verified) throws IOException {
    Verdicts carried = verdicts;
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
    verdicts = carried.updatedWith(given);
  }

  /** Writes the result of a cleaning that was given {@link #verdicts()}. */
  public void write(ResultFolder result) throws IOException {
    keepLateEdits();
    (data.features().hasIds()
            ? result
            : result.withFile(RowChecks.FILE, RowChecks.of(data.features())::writeTo))
        .writeTo(folder);
  }

  /** Copies review.csv aside if someone saved it while the model was training. */
  private void keepLateEdits() throws IOException {
    if (lastSaved().isEmpty() || lastSaved().equals(reviewedAt)) {
      return;
    }
    Path copy = folder.resolve("review-edited-1.csv");
    for (int number = 2; Files.exists(copy); number++) {
      copy = folder.resolve("review-edited-" + number + ".csv");
    }
    AtomicFile.write(copy, out -> Files.copy(review, out));
    monitor.notice(
        review + " changed during this run. It is kept as " + copy + "; pass that as `verified`.");
  }

  private Optional<FileTime> lastSaved() throws IOException {
    return Files.isRegularFile(review) && Files.size(review) > 0
        ? Optional.of(Files.getLastModifiedTime(review))
        : Optional.empty();
  }
}
