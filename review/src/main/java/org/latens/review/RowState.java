package org.latens.review;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.latens.export.internal.Fingerprint;

/**
 * All that the journal says of one row.
 *
 * @param verdicts the latest answer on each tag that ever had one
 * @param revision the number of the last entry that judged the row, from 1
 */
record RowState(Fingerprint row, Map<String, Answer> verdicts, Scope scope, int revision) {
  static final RowState UNSEEN = new RowState(Fingerprint.UNKNOWN, Map.of(), Scope.TAGS, 0);

  RowState after(Entry.Change change, int number) {
    RowState before = change.replaces() ? UNSEEN : this;
    if (change.verdicts().isEmpty() && change.scope() == null) {
      return new RowState(change.row(), before.verdicts, before.scope, before.revision);
    }
    Map<String, Answer> all = new LinkedHashMap<>(before.verdicts);
    all.putAll(change.verdicts());
    Scope left = change.verdicts().containsValue(Answer.NONE) ? Scope.TAGS : before.scope;
    return new RowState(change.row(), all, change.scope() == null ? left : change.scope(), number);
  }

  Answer answer(String label) {
    return verdicts.getOrDefault(label, Answer.NONE);
  }

  List<String> labelsWith(Answer answer) {
    return verdicts.keySet().stream().filter(label -> answer(label) == answer).toList();
  }

  boolean isBlank() {
    return scope == Scope.TAGS && verdicts.values().stream().allMatch(said -> said == Answer.NONE);
  }
}
