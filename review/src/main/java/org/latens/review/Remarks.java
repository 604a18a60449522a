package org.latens.review;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.latens.core.Message;
import org.latens.core.Notice;

/** The lines of one table that were not simply taken, gathered into a notice for each reason. */
final class Remarks {
  private static final int MOST_NAMED = 8;

  enum Kind {
    UNKNOWN_NAME,
    OTHER_ROW,
    UNMARKED,
    OLDER,
    WITHDRAWN,
    TAKEN_OUT,
    UNSEEN_TAG
  }

  private final String file;
  private final Map<Kind, List<String>> lines = new EnumMap<>(Kind.class);

  /** Notices end up in reports, so {@code file} is a name without its folder. */
  Remarks(String file) {
    this.file = file;
  }

  /** {@code line} says where to look, and at what. */
  void add(Kind kind, String line) {
    lines.computeIfAbsent(kind, unused -> new ArrayList<>()).add(line);
  }

  /** Whether the table holds work that the journal did not take. */
  boolean hasUnusedWork() {
    return Stream.of(Kind.UNKNOWN_NAME, Kind.OTHER_ROW, Kind.UNMARKED).anyMatch(lines::containsKey);
  }

  List<Notice> notices() {
    List<Notice> notices = new ArrayList<>();
    lines.forEach((kind, places) -> notices.add(notice(kind, places).from(file)));
    return notices;
  }

  private static Notice notice(Kind kind, List<String> places) {
    int others = places.size() - MOST_NAMED;
    String first = String.join("; ", places.subList(0, Math.min(MOST_NAMED, places.size())));
    Message which =
        Message.of(
            "%d %s (%s%s)",
            places.size(),
            places.size() == 1 ? "line" : "lines",
            first,
            others > 0 ? "; and " + others + " more" : "");
    return switch (kind) {
      case UNKNOWN_NAME ->
          Notice.warning(
              "left out %s whose id or tag fits nothing in the data, or fits more than one thing. Spell them as the data does, and give the table again.",
              which);
      case OTHER_ROW ->
          Notice.warning(
              "left out %s printed before the rows' values changed. Check them again in a new sheet.",
              which);
      case UNMARKED ->
          Notice.warning(
              "did not use %s with changed tags and nothing under checked. Write yes there, and save the sheet under this name again.",
              which);
      case OLDER ->
          Notice.warning(
              "this looks like an older copy. What was recorded later for %s stands; to change that, edit the sheet that the next run writes.",
              which);
      case WITHDRAWN -> Notice.choice("withdrew the verdicts of %s, whose cells are empty.", which);
      case TAKEN_OUT ->
          Notice.choice(
              "took %s out of the audit, since checked is empty. The verdicts on their tags stand.",
              which);
      case UNSEEN_TAG ->
          Notice.choice(
              "kept a tag that was confirmed elsewhere on %s, which did not show it. The next sheet will.",
              which);
    };
  }
}
