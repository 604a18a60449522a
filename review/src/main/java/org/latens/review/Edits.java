package org.latens.review;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.internal.Names;
import org.latens.export.internal.Fingerprint;
import org.latens.labels.Gold;
import org.latens.labels.Verdicts;

/** Tells what is news in verdicts from outside the folder from what the journal has overtaken. */
final class Edits {
  private final Standing standing;
  private final String source;

  Edits(Standing standing, String source) {
    this.standing = standing;
    this.source = source;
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
                      if (isExport()) {
                        return;
                      }
                      monitor.notice(
                          Notice.warning(
                              "%s repeats %s that was corrected in the app; the correction stands.",
                              sheet.file().getFileName(), tag));
                      return;
                    }
                    if (earlier != Answer.NONE) {
                      monitor.notice(
                          Notice.choice(
                              "%s changes %s to %s.",
                              sheet.file().getFileName(), tag, line.answer().word()));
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

  /**
   * The gold rows that this source has not given before. A row that it has given is passed over,
   * unless it now settles labels that were unjudged there.
   *
   * @param setAside names that are spelt right, though the data at hand lacks them
   */
  List<Entry.Change> inGold(Gold gold, Set<String> setAside, Remarks remarks) {
    RowIdentity identity = standing.identity();
    Map<String, Set<String>> given = new HashMap<>();
    Ledger.EMPTY
        .with(standing.ledger().changesBy(source))
        .rows()
        .forEach((id, row) -> given.put(id, Set.copyOf(row.labelsWith(Answer.YES))));
    Set<String> named = new HashSet<>();
    gold.ids().forEach(id -> named.addAll(gold.tags(id)));
    List<Entry.Change> changes = new ArrayList<>();
    for (String id : gold.ids()) {
      Set<String> tags = gold.tags(id);
      List<String> unknown =
          tags.stream().filter(tag -> identity.label(tag) < 0 && !setAside.contains(tag)).toList();
      Set<String> earlier = given.get(id);
      List<String> open = standing.unjudged(id);
      Map<String, Answer> said = new LinkedHashMap<>();
      if (earlier != null && earlier.containsAll(tags) && present(tags).equals(present(earlier))) {
        if (open.isEmpty() || !named.containsAll(open) || !unknown.isEmpty()) {
          continue;
        }
        open.stream()
            .filter(label -> tags.contains(label) || identity.isGiven(id, label))
            .forEach(label -> said.put(label, Answer.of(tags.contains(label))));
      } else if (unknown.isEmpty()) {
        identity.given(id).forEach(label -> said.put(label, Answer.NO));
        standing.tags(id).forEach(label -> said.put(label, Answer.NO));
        present(given.getOrDefault(id, Set.of())).forEach(label -> said.put(label, Answer.NO));
        tags.forEach(label -> said.put(label, Answer.YES));
      } else {
        remarks.add(Remarks.Kind.UNKNOWN_NAME, "row " + id + ", " + Names.quote(unknown));
        continue;
      }
      changes.add(
          new Entry.Change(source, id, identity.now(id), said, Scope.AUDIT)
              .among(identity.labels()));
    }
    return changes;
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

  /** An export is read at every run, so it gives way to a correction from anywhere. */
  private boolean isExport() {
    return source.equals(Entry.Change.LABEL_STUDIO);
  }

  private Set<String> present(Set<String> labels) {
    return labels.stream()
        .filter(standing.identity().labels()::contains)
        .collect(Collectors.toSet());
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
                } else if ((isExport() || change.by().equals(Entry.Change.APP))
                    && said.containsKey(tag)) {
                  corrected.put(tag, said.get(tag));
                }
              });
    }
    return corrected;
  }
}
