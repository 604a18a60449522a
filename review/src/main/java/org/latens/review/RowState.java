package org.latens.review;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.latens.export.internal.Fingerprint;

/**
 * All that the journal says of one row.
 *
 * @param verdicts the latest answer on each tag that ever had one
 * @param labels those that the person could name when the whole row was last checked; null if the
 *     journal does not say
 * @param revision the number of the last entry that judged the row, from 1
 */
record RowState(
    Fingerprint row,
    Map<String, Answer> verdicts,
    Scope scope,
    @Nullable Set<String> labels,
    int revision) {
  static final RowState UNSEEN = new RowState(Fingerprint.UNKNOWN, Map.of(), Scope.TAGS, null, 0);

  RowState after(Entry.Change change, int number) {
    RowState before = change.replaces() ? UNSEEN : this;
    Scope checked = change.scope();
    Set<String> seen = checked != null || before.labels == null ? change.labels() : before.labels;
    if (change.verdicts().isEmpty() && checked == null) {
      return new RowState(change.row(), before.verdicts, before.scope, seen, before.revision);
    }
    Map<String, Answer> all = new LinkedHashMap<>(before.verdicts);
    all.putAll(change.verdicts());
    Scope left = change.verdicts().containsValue(Answer.NONE) ? Scope.TAGS : before.scope;
    return new RowState(change.row(), all, checked == null ? left : checked, seen, number);
  }

  RowState reopened() {
    return new RowState(row, verdicts, Scope.TAGS, labels, revision);
  }

  /**
   * The labels without a verdict that the check of this row could not cover: those that the data,
   * or the row, has gained since.
   */
  List<String> unjudged(Set<String> all, List<String> given) {
    Set<String> seen = labels == null ? all : labels;
    Stream<String> later =
        seen.equals(all) ? Stream.empty() : all.stream().filter(label -> !seen.contains(label));
    return Stream.concat(given.stream(), later)
        .filter(label -> answer(label) == Answer.NONE)
        .distinct()
        .toList();
  }

  Answer answer(String label) {
    return verdicts.getOrDefault(label, Answer.NONE);
  }

  List<String> labelsWith(Answer answer) {
    return verdicts.keySet().stream().filter(label -> answer(label) == answer).toList();
  }

  boolean saysTheSameAs(RowState other) {
    return scope == other.scope
        && (scope == Scope.TAGS || Objects.equals(labels, other.labels))
        && Stream.concat(verdicts.keySet().stream(), other.verdicts.keySet().stream())
            .allMatch(label -> answer(label) == other.answer(label));
  }

  boolean isBlank() {
    return scope == Scope.TAGS && verdicts.values().stream().allMatch(said -> said == Answer.NONE);
  }
}
