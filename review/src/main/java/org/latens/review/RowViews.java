package org.latens.review;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.latens.core.Column;
import org.latens.core.TaggedData;
import org.latens.export.internal.RowContent;

/** Rows in the form that the app's {@code row-form.js} reads. */
record RowViews(
    RowIdentity identity, List<Column.Text> context, Standing standing, Outlook outlook) {
  /** With a few given tags, the lines then have a digit key each. */
  private static final int MOST_SUGGESTIONS = 5;

  private static final double LEAST_SUGGESTED = 0.05;
  private static final int MOST_VALUES = 60;
  private static final int VALUES_OF_A_NEIGHBOUR = 12;

  Map<String, Object> full(int row) {
    TaggedData data = identity.data();
    String id = data.features().ids().get(row);
    RowState state = standing.row(id);
    List<String> names = data.candidates().names();
    List<Integer> likely = Arrays.stream(outlook.missing(row)).boxed().toList();
    Set<String> listed = new LinkedHashSet<>(identity.given(id));
    listed.addAll(state.labelsWith(Answer.YES));
    listed.addAll(state.labelsWith(Answer.NO));
    likely.stream()
        .limit(MOST_SUGGESTIONS)
        .filter(label -> outlook.probability(row, label) >= LEAST_SUGGESTED)
        .forEach(label -> listed.add(names.get(label)));
    listed.removeIf(label -> identity.label(label) < 0);
    List<Map<String, Object>> tags = new ArrayList<>();
    for (String label : listed) {
      Map<String, Object> tag = new LinkedHashMap<>();
      tag.put("label", label);
      tag.put("given", identity.isGiven(id, label));
      if (state.answer(label) != Answer.NONE) {
        tag.put("verdict", state.answer(label).word());
      } else if (outlook.basis().row(id).answer(label) == Answer.NONE) {
        // Otherwise the probability still echoes a verdict that has been taken back.
        tag.put("probability", outlook.probability(row, identity.label(label)));
      }
      tags.add(tag);
    }
    return Map.of(
        "row", row,
        "id", id,
        "revision", state.revision(),
        "checked", state.scope().word(),
        "content", RowContent.of(data.features(), row, MOST_VALUES).with(context, row).fields(),
        "tags", tags,
        "likely", likely.stream().map(names::get).toList());
  }

  /** A row beside the one under review, with its tags as the verdicts leave them. */
  Map<String, Object> brief(int row) {
    String id = identity.data().features().ids().get(row);
    RowState state = standing.row(id);
    return Map.of(
        "id",
        id,
        "checked",
        state.scope() != Scope.TAGS,
        "content",
        RowContent.of(identity.data().features(), row, VALUES_OF_A_NEIGHBOUR).fields(),
        "tags",
        standing.tags(id));
  }
}
