package org.latens.review;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.latens.export.internal.Fingerprint;
import org.latens.review.Intake.Kind;
import org.latens.review.SheetHistory.Cell;

/** What a folder's review.csv or missing.csv, with a cell for each tag, adds to the journal. */
final class VerdictSheet {
  private static final Set<String> PRINTED_COLUMNS =
      Set.of(
          "id",
          "label",
          Sheet.PROBABILITY,
          "verdict",
          "text",
          "replacement",
          "replacement_probability",
          "reason");

  private final Intake intake;
  private final Printout printout;
  private final Standing standing;
  private final SheetHistory history;

  private VerdictSheet(String name, Printout printout, Standing standing) {
    this.intake = new Intake(name);
    this.printout = printout;
    this.standing = standing;
    this.history = new SheetHistory(standing.ledger(), name);
  }

  /** {@code rows} are those that the verdicts were given on, as {@link SheetOrigin} finds them. */
  static Intake intake(
      Sheet sheet, Map<String, Fingerprint> rows, Printout printout, Standing standing) {
    VerdictSheet own =
        new VerdictSheet(String.valueOf(sheet.file().getFileName()), printout, standing);
    sheet
        .byRow()
        .forEach(
            (id, lines) ->
                own.readRow(id, rows.getOrDefault(id, standing.row(id).row()), lines.values()));
    if (hasNotes(sheet)) {
      own.intake.leaveNotes();
    }
    return own.intake;
  }

  private static boolean hasNotes(Sheet sheet) {
    return !sheet.unclear().isEmpty()
        || !PRINTED_COLUMNS.containsAll(sheet.columns())
        || sheet.lines().stream()
            .anyMatch(
                line ->
                    Double.isNaN(line.probability()) && !line.cell(Sheet.PROBABILITY).isEmpty());
  }

  private void readRow(String id, Fingerprint row, Collection<Sheet.Line> lines) {
    boolean isSameRow = standing.isAbout(id, row);
    Map<String, Answer> said = new LinkedHashMap<>();
    for (Sheet.Line line : lines) {
      boolean isJudged =
          isSameRow && standing.ledger().row(id).verdicts().containsKey(line.label());
      if (isJudged ? changesAVerdict(line) : givesAVerdict(line)) {
        said.put(line.label(), line.answer());
      }
    }
    if (!said.isEmpty() && (isSameRow || !row.equals(Fingerprint.UNKNOWN))) {
      intake.take(new Entry.Change(intake.file(), id, row, said, null));
    }
  }

  private boolean givesAVerdict(Sheet.Line line) {
    if (line.answer() != Answer.NONE && !wasPrinted(line)) {
      intake.remark(Kind.UNKNOWN_NAME, line.describe());
      return false;
    }
    return line.answer() != Answer.NONE;
  }

  private boolean changesAVerdict(Sheet.Line line) {
    Answer written = history.written(line.id()).answer(line.label());
    Answer printed = Double.isNaN(line.probability()) ? written : line.printed();
    Cell<Answer> cell =
        history.cell(
            line.id(),
            line.answer(),
            printed,
            written,
            change -> change.verdicts().get(line.label()));
    if (line.answer() != standing.row(line.id()).answer(line.label())) {
      if (cell.isEdit() && line.answer() == Answer.NONE) {
        intake.remark(Kind.WITHDRAWN, line.describe());
      } else if (!cell.isEdit() && cell.isOlder()) {
        intake.remark(Kind.OLDER, line.describe());
      }
    }
    return cell.isEdit();
  }

  /**
   * Whether the line's names are those of some data. Where the journal did not print the sheet, its
   * lines without a probability may be the only record of verdicts on rows that have gone.
   */
  private boolean wasPrinted(Sheet.Line line) {
    RowIdentity identity = standing.identity();
    boolean hasRow =
        identity.row(line.id()) >= 0
            || printout.rows().isEmpty()
            || printout.rows().containsKey(line.id());
    boolean hasLabel =
        identity.label(line.label()) >= 0 || printout.labels().contains(line.label());
    return (hasRow && hasLabel)
        || (Double.isNaN(line.probability()) && !standing.ledger().hasWritten());
  }
}
