package org.latens.review;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.latens.core.InputException;
import org.latens.core.TaggedData;
import org.latens.core.internal.Names;
import org.latens.io.DataFiles;
import org.latens.io.TextRecord;
import org.latens.labels.Verdicts;

/** A table of id, label and verdict, such as a filled-in review.csv. */
public final class VerdictFile {
  static final String REVIEW = "review.csv";

  /** A few "yes" verdicts on tags that were never given are slips, and no sign of a new order. */
  private static final double MOST_STRAY_SHARE = 0.2;

  private final Path file;
  private final List<TextRecord> lines;
  private final Verdicts verdicts;

  VerdictFile(Path file) {
    this.file = file;
    this.lines = DataFiles.readRecords(file, List.of("id", "label", "verdict"));
    Verdicts.Builder builder = Verdicts.builder();
    for (TextRecord line : lines) {
      try {
        verdict(line).ifPresent(isTrue -> builder.add(line.get("id"), line.get("label"), isTrue));
      } catch (InputException e) {
        throw new InputException(line.place() + ": " + e.getMessage(), e);
      }
    }
    this.verdicts = builder.build();
  }

  /**
   * Reads the verdicts on some data. Where rows have no ids and seem to have been reordered since
   * the verdicts were given, it throws an InputException.
   */
  public static Verdicts read(Path file, TaggedData data) {
    return new VerdictFile(file).verdictsOn(data);
  }

  /**
   * The verdicts, unless they go by row number and the rows have been reordered since.
   *
   * @param otherFolders more places where an earlier run may have left its row checks
   */
  Verdicts verdictsOn(TaggedData data, Path... otherFolders) {
    if (verdicts.isEmpty() || data.features().hasIds()) {
      return verdicts;
    }
    RowChecks now = RowChecks.of(data.features());
    RowChecks beside = RowChecks.in(file.toAbsolutePath().resolveSibling(""));
    requireUnmoved(now, beside);
    for (Path folder : otherFolders) {
      requireUnmoved(now, RowChecks.in(folder));
    }
    // Only review.csv is written together with the checks; another file may be older than they are.
    boolean confirmed =
        file.endsWith(REVIEW) && verdicts.ids().stream().allMatch(id -> now.confirms(beside, id));
    if (!confirmed) {
      requireTagsInPlace(data);
    }
    return verdicts;
  }

  private void requireUnmoved(RowChecks now, RowChecks earlier) {
    for (String id : verdicts.ids()) {
      Optional<String> moved = now.movedTo(earlier, id);
      if (moved.isPresent()) {
        throw reordered(file + ": what was row " + id + " is now row " + moved.get());
      }
    }
  }

  /** Without checks the tags themselves tell, since a review lists only tags that its rows had. */
  private void requireTagsInPlace(TaggedData data) {
    Map<String, Integer> rows = Names.positions(data.features().ids());
    Map<String, Integer> labels = Names.positions(data.candidates().names());
    boolean isReview = lines.get(0).columns().contains("probability");
    boolean anyYes = lines.stream().anyMatch(line -> verdict(line).orElse(false));
    List<TextRecord> claims =
        lines.stream()
            .filter(
                line -> rows.containsKey(line.get("id")) && labels.containsKey(line.get("label")))
            .filter(
                line ->
                    isReview
                        ? !line.get("probability").isEmpty()
                        : !anyYes || verdict(line).orElse(false))
            .toList();
    List<TextRecord> strays =
        claims.stream()
            .filter(
                line ->
                    !data.candidates()
                        .contains(
                            rows.getOrDefault(line.get("id"), 0),
                            labels.getOrDefault(line.get("label"), 0)))
            .toList();
    if (strays.size() > (isReview ? 0 : MOST_STRAY_SHARE * claims.size())) {
      TextRecord first = strays.get(0);
      throw reordered(
          "%s: row %s no longer has the tag \"%s\""
              .formatted(first.place(), first.get("id"), first.get("label")));
    }
  }

  private static InputException reordered(String evidence) {
    return new InputException(
        evidence
            + ". These verdicts go by row number, and the rows seem to have been reordered since."
            + " Restore the earlier order, or give the data an id column that holds the earlier"
            + " row numbers. To start afresh, use another folder and leave these verdicts out.");
  }

  private static Optional<Boolean> verdict(TextRecord line) {
    return VerdictWords.parse(line.get("verdict"));
  }
}
