package org.latens.review;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.export.internal.Fingerprint;
import org.latens.labels.Gold;
import org.latens.labels.Verdicts;

/** Tells what is news in a table of verdicts from what the journal has overtaken. */
final class Edits {
  private final Standing standing;
  private final String source;

  Edits(Standing standing, String source) {
    this.standing = standing;
    this.source = source;
  }

  /** The cells of one of the folder's own sheets that someone has changed since we last looked. */
  List<Entry.Change> inOwn(Sheet sheet, Map<String, Fingerprint> rows) {
    Ledger written = standing.ledger().asWritten();
    Ledger seen = written.with(standing.ledger().typedInto(source));
    List<Entry.Change> changes = new ArrayList<>();
    sheet
        .byRow()
        .forEach(
            (id, lines) -> {
              RowState state = standing.row(id);
              Fingerprint row = rows.getOrDefault(id, state.row());
              boolean isSameRow =
                  !standing.strangers().contains(id) || row.equals(standing.ledger().row(id).row());
              Map<String, Answer> said = new LinkedHashMap<>();
              lines.forEach(
                  (label, line) -> {
                    boolean isKnown =
                        isSameRow && standing.ledger().row(id).verdicts().containsKey(label);
                    // A spreadsheet that stayed open saves an older sheet over the present one.
                    boolean isOld =
                        line.answer() == line.printed()
                            && line.printed() != written.row(id).answer(label)
                            && seen.row(id).answer(label) == written.row(id).answer(label);
                    if (isKnown
                        ? line.answer() != seen.row(id).answer(label) && !isOld
                        : line.answer() != Answer.NONE) {
                      said.put(label, line.answer());
                    }
                  });
              if (!said.isEmpty() && !(row.equals(Fingerprint.UNKNOWN) && !isSameRow)) {
                changes.add(new Entry.Change(source, id, row, said, null));
              }
            });
    return changes;
  }

  /**
   * The rows of the folder's audit sheet that someone has checked, changed or unchecked.
   *
   * @param checked the true tags of the rows that are marked as checked
   * @param unchecked the ids of the other lines
   */
  List<Entry.Change> inAudit(
      Map<String, Set<String>> checked,
      Set<String> unchecked,
      Map<String, Fingerprint> rows,
      RowIdentity identity) {
    Ledger seen = standing.ledger().asWritten().with(standing.ledger().typedInto(source));
    List<Entry.Change> changes = new ArrayList<>();
    checked.forEach(
        (id, tags) -> {
          RowState before = seen.row(id);
          if (before.scope() == Scope.AUDIT
              && tags.equals(Set.copyOf(before.labelsWith(Answer.YES)))) {
            return;
          }
          changes.add(audited(id, rows.getOrDefault(id, identity.now(id)), tags, identity));
        });
    // Only what was checked here can be unchecked here, or an old copy would undo the app's audit.
    Map<String, Entry.Change> last = new HashMap<>();
    standing.ledger().changes().filter(c -> c.scope() != null).forEach(c -> last.put(c.id(), c));
    last.forEach(
        (id, change) -> {
          if (unchecked.contains(id)
              && change.by().equals(source)
              && change.scope() == Scope.AUDIT) {
            changes.add(
                new Entry.Change(
                    source, id, standing.ledger().row(id).row(), Map.of(), Scope.TAGS));
          }
        });
    return changes;
  }

  /**
   * The verdicts of a file from elsewhere. They win, unless they are only repeated: a report's
   * verdicts that its run had used, or those that this file gave before the app corrected them.
   */
  List<Entry.Change> inGiven(Sheet sheet, Map<String, Fingerprint> rows, Monitor monitor) {
    Map<List<String>, Answer> corrected = correctedInApp();
    List<Entry.Change> changes = new ArrayList<>();
    sheet
        .byRow()
        .forEach(
            (id, lines) -> {
              RowState state = standing.row(id);
              Map<String, Answer> said = new LinkedHashMap<>();
              lines.forEach(
                  (label, line) -> {
                    Answer earlier = state.answer(label);
                    if (line.answer() == earlier
                        || (line.answer() == Answer.NONE && !line.isWithdrawal())
                        || (line.cell("used").equals("yes")
                            && state.verdicts().containsKey(label))) {
                      return;
                    }
                    String tag = "the verdict on tag \"%s\" of row %s".formatted(label, id);
                    if (corrected.get(List.of(id, label)) == line.answer()) {
                      monitor.notice(
                          Notice.warning(
                              "%s repeats %s that was corrected in the app; the correction stands.",
                              sheet.file(), tag));
                      return;
                    }
                    if (earlier != Answer.NONE) {
                      monitor.notice(
                          Notice.choice(
                              "%s changes %s to %s.", sheet.file(), tag, line.answer().word()));
                    }
                    said.put(label, line.answer());
                  });
              if (!said.isEmpty()) {
                changes.add(
                    new Entry.Change(source, id, rows.getOrDefault(id, state.row()), said, null));
              }
            });
    return changes;
  }

  /** The gold rows that this source has not given before. */
  List<Entry.Change> inGold(Gold gold, RowIdentity identity) {
    Ledger given =
        Ledger.EMPTY.with(standing.ledger().changes().filter(c -> c.by().equals(source)).toList());
    return gold.ids().stream()
        .filter(
            id ->
                given.row(id).scope() != Scope.AUDIT
                    || !gold.tags(id).equals(Set.copyOf(given.row(id).labelsWith(Answer.YES))))
        .map(id -> audited(id, identity.now(id), gold.tags(id), identity))
        .toList();
  }

  /** What a column says anew, or no longer, of the tags on which nobody else had the last word. */
  List<Entry.Change> inColumn(Verdicts verdicts, RowIdentity identity) {
    Map<List<String>, String> lastBy = new LinkedHashMap<>();
    verdicts
        .ids()
        .forEach(
            id ->
                verdicts.row(id).keySet().forEach(label -> lastBy.put(List.of(id, label), source)));
    standing
        .ledger()
        .changes()
        .forEach(
            change ->
                change
                    .verdicts()
                    .keySet()
                    .forEach(label -> lastBy.put(List.of(change.id(), label), change.by())));
    List<Entry.Change> changes = new ArrayList<>();
    lastBy.forEach(
        (tag, by) -> {
          String id = tag.get(0);
          String label = tag.get(1);
          Answer answer = verdicts.get(id, label).map(Answer::of).orElse(Answer.NONE);
          if (by.equals(source)
              && identity.isGiven(id, label)
              && answer != standing.row(id).answer(label)) {
            changes.add(
                new Entry.Change(source, id, identity.now(id), Map.of(label, answer), null));
          }
        });
    return changes;
  }

  private Entry.Change audited(String id, Fingerprint row, Set<String> tags, RowIdentity identity) {
    Map<String, Answer> said = new LinkedHashMap<>();
    identity.given(id).forEach(label -> said.put(label, Answer.NO));
    standing.row(id).labelsWith(Answer.YES).forEach(label -> said.put(label, Answer.NO));
    tags.forEach(label -> said.put(label, Answer.YES));
    return new Entry.Change(source, id, row, said, Scope.AUDIT);
  }

  /** What this source last said of each tag on which the app has had the last word. */
  private Map<List<String>, Answer> correctedInApp() {
    Map<List<String>, Answer> said = new HashMap<>();
    Map<List<String>, Answer> corrected = new HashMap<>();
    for (Entry.Change change : standing.ledger().changes().toList()) {
      change
          .verdicts()
          .forEach(
              (label, answer) -> {
                List<String> tag = List.of(change.id(), label);
                corrected.remove(tag);
                if (change.by().equals(source)) {
                  said.put(tag, answer);
                } else if (change.by().equals(Entry.Change.APP) && said.containsKey(tag)) {
                  corrected.put(tag, said.get(tag));
                }
              });
    }
    return corrected;
  }
}
