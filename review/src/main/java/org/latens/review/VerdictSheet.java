package org.latens.review;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.latens.export.internal.Fingerprint;
import org.latens.review.Remarks.Kind;

/** A folder's review.csv or missing.csv, with a cell for the verdict on each tag. */
final class VerdictSheet implements OwnSheets.Filled {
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

  private final String name;
  private final Sheet sheet;
  private final Map<String, Fingerprint> rows;
  private final Printout printout;

  VerdictSheet(Sheet sheet, RowIdentity identity, Printout printout, Path folder) {
    this.name = String.valueOf(sheet.file().getFileName());
    this.sheet = sheet;
    this.rows = SheetOrigin.rowsOf(sheet, identity, folder);
    this.printout = printout;
  }

  @Override
  public boolean hasNotes() {
    return !sheet.unclear().isEmpty()
        || !PRINTED_COLUMNS.containsAll(sheet.columns())
        || sheet.lines().stream()
            .anyMatch(
                line ->
                    Double.isNaN(line.probability()) && !line.cell(Sheet.PROBABILITY).isEmpty());
  }

  @Override
  public List<Entry.Change> edits(Standing standing, Remarks remarks) {
    Ledger ledger = standing.ledger();
    Ledger written = ledger.asWritten();
    Map<List<String>, Answer> taken = lastAnswers(ledger.changesBy(name));
    Set<List<String>> takenSince = lastAnswers(ledger.typedInto(name)).keySet();
    List<Entry.Change> changes = new ArrayList<>();
    sheet
        .byRow()
        .forEach(
            (id, lines) -> {
              Fingerprint row = rows.getOrDefault(id, standing.row(id).row());
              boolean isSameRow = standing.isAbout(id, row);
              Map<String, Answer> said = new LinkedHashMap<>();
              for (Sheet.Line line : lines.values()) {
                List<String> tag = List.of(id, line.label());
                Answer last = written.row(id).answer(line.label());
                Cell<Answer> cell =
                    new Cell<>(
                        line.answer(),
                        Double.isNaN(line.probability()) ? last : line.printed(),
                        last,
                        taken.get(tag),
                        takenSince.contains(tag));
                boolean isJudged = isSameRow && ledger.row(id).verdicts().containsKey(line.label());
                boolean differs = line.answer() != standing.row(id).answer(line.label());
                if (isJudged ? cell.isEdit() : line.answer() != Answer.NONE) {
                  if (!isJudged && !wasPrinted(line, standing)) {
                    remarks.add(Kind.UNKNOWN_NAME, line.describe());
                    continue;
                  }
                  said.put(line.label(), line.answer());
                  if (line.answer() == Answer.NONE && differs) {
                    remarks.add(Kind.WITHDRAWN, line.describe());
                  }
                } else if (isJudged && cell.isOlder() && differs) {
                  remarks.add(Kind.OLDER, line.describe());
                }
              }
              if (!said.isEmpty() && (isSameRow || !row.equals(Fingerprint.UNKNOWN))) {
                changes.add(new Entry.Change(name, id, row, said, null));
              }
            });
    return changes;
  }

  /**
   * Whether the line's names are those of some data. Where the journal did not print the sheet, its
   * lines without a probability may be the only record of verdicts on rows that have gone.
   */
  private boolean wasPrinted(Sheet.Line line, Standing standing) {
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

  private static Map<List<String>, Answer> lastAnswers(List<Entry.Change> changes) {
    Map<List<String>, Answer> answers = new HashMap<>();
    for (Entry.Change change : changes) {
      change.verdicts().forEach((label, said) -> answers.put(List.of(change.id(), label), said));
    }
    return answers;
  }
}
