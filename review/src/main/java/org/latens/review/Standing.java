package org.latens.review;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.latens.labels.Gold;
import org.latens.labels.Verdicts;

/**
 * What the journal says of the data at hand.
 *
 * @param strangers the ids whose verdicts were given on other rows than they now mean
 */
record Standing(Ledger ledger, Set<String> strangers) {
  RowState row(String id) {
    return strangers.contains(id) ? RowState.UNSEEN : ledger.row(id);
  }

  Verdicts verdicts() {
    Verdicts.Builder verdicts = Verdicts.builder();
    for (String id : ledger.rows().keySet()) {
      row(id)
          .verdicts()
          .forEach(
              (label, answer) -> {
                if (answer != Answer.NONE) {
                  verdicts.add(id, label, answer == Answer.YES);
                }
              });
    }
    return verdicts.build();
  }

  Gold gold() {
    Map<String, List<String>> tags = new LinkedHashMap<>();
    for (String id : ledger.rows().keySet()) {
      if (row(id).scope() == Scope.AUDIT) {
        tags.put(id, row(id).labelsWith(Answer.YES));
      }
    }
    return Gold.of(tags);
  }

  /** Marks the changes that give a stranger's id to a new row. */
  List<Entry.Change> placed(List<Entry.Change> changes) {
    Set<String> taken = new HashSet<>();
    return changes.stream()
        .map(
            change ->
                strangers.contains(change.id())
                        && !change.row().equals(ledger.row(change.id()).row())
                        && taken.add(change.id())
                    ? change.replacing()
                    : change)
        .toList();
  }
}
