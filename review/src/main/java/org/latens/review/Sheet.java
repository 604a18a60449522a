package org.latens.review;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.latens.core.InputException;
import org.latens.export.internal.Fingerprint;
import org.latens.io.internal.sheet.TextRecord;

/**
 * The lines of a table of id, label and verdict, with ids and labels as the data spells them.
 *
 * @param unclear the verdicts that have lost zeros, and fit none of the tags that they may mean
 */
record Sheet(Path file, List<String> columns, List<Line> lines, List<Line> unclear) {
  static final String REVIEW = "review.csv";
  static final String MISSING = "missing.csv";
  static final String PROBABILITY = "probability";
  static final List<String> COLUMNS = List.of("id", "label", "verdict");

  record Line(String id, String label, Answer answer, TextRecord cells) {
    /** A cell of a column that the table need not have. */
    String cell(String column) {
      return cells.columns().contains(column) ? cells.get(column) : "";
    }

    /** NaN if there is none. */
    double probability() {
      try {
        return Double.parseDouble(cell(PROBABILITY).replace(',', '.'));
      } catch (NumberFormatException none) {
        return Double.NaN;
      }
    }

    /** The verdict that this line of a sheet had when it was printed, by its probability. */
    Answer printed() {
      double probability = probability();
      if (Double.isNaN(probability)) {
        return answer;
      }
      return probability == 0 || probability == 1 ? Answer.of(probability == 1) : Answer.NONE;
    }

    boolean isWithdrawal() {
      return cell("verdict").equalsIgnoreCase(Answer.NONE.word());
    }

    String describe() {
      return "%s: \"%s\" of row %s".formatted(place(cells), cell("label"), cell("id"));
    }

    /** The row as a report showed it. */
    Fingerprint row() {
      return Fingerprint.parse(cell("row_check"));
    }
  }

  static boolean hasColumns(Path file, List<String> columns) {
    try {
      TextRecord.readAll(file, columns);
      return true;
    } catch (InputException otherColumns) {
      return false;
    }
  }

  /** Where a line is, without the file: "line 3". */
  static String place(TextRecord line) {
    return line.place().substring(line.place().lastIndexOf(", ") + 2);
  }

  /** Whether Latens printed this table, as opposed to a person or the report. */
  boolean isPrinted() {
    return columns.contains(PROBABILITY);
  }

  /** The columns of a sheet of missing tags are those of a review; only its name tells. */
  boolean listsAbsentTags() {
    return isPrinted() && String.valueOf(file.getFileName()).contains("missing");
  }

  /** The lines by id and label. Of two lines on one tag, the one with a verdict counts. */
  Map<String, Map<String, Line>> byRow() {
    Map<String, Map<String, Line>> rows = new LinkedHashMap<>();
    for (Line line : lines) {
      rows.computeIfAbsent(line.id, id -> new LinkedHashMap<>())
          .merge(line.label, line, (first, second) -> first.answer == Answer.NONE ? second : first);
    }
    return rows;
  }
}
