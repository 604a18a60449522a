package org.latens.review;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.InputException;

/** Which row to show next. */
final class Queues {
  /**
   * What a page asks for.
   *
   * @param label -1 for all
   * @param passed rows that the page has shown already
   */
  record View(String queue, int label, String query, BitSet passed) {}

  /**
   * @param row -1 at the end
   * @param left the rows in the list, this one included
   */
  record Next(int row, int left) {}

  private final RowIdentity identity;
  private final List<Column.Text> context;
  private final int[] auditPlaces;
  private String @Nullable [] words;

  Queues(RowIdentity identity, List<Column.Text> context, int[] auditOrder) {
    this.context = context;
    this.identity = identity;
    this.auditPlaces = new int[auditOrder.length];
    for (int place = 0; place < auditOrder.length; place++) {
      auditPlaces[auditOrder[place]] = place;
    }
  }

  /**
   * The audit passes over no row for having been checked for another reason: those are the doubtful
   * ones, and without them the sample would flatter the tags.
   */
  Next next(View view, Standing standing, Outlook outlook) {
    RowState[] states = new RowState[auditPlaces.length];
    Arrays.fill(states, RowState.UNSEEN);
    for (String id : standing.ledger().rows().keySet()) {
      if (identity.row(id) >= 0) {
        states[identity.row(id)] = standing.row(id);
      }
    }
    IntPredicate isOpen = row -> states[row].scope() == Scope.TAGS;
    IntPredicate fits = filter(view, outlook);
    IntToDoubleFunction doubt =
        row -> view.label < 0 ? outlook.errors(row) : outlook.error(row, view.label);
    return switch (view.queue) {
      case "audit" ->
          best(view, row -> states[row].scope() != Scope.AUDIT, row -> -auditPlaces[row]);
      // A search also finds finished rows, after the others.
      case "doubtful" ->
          best(
              view,
              view.query.isEmpty() ? isOpen.and(fits) : fits,
              row -> isOpen.test(row) ? doubt.applyAsDouble(row) : -1);
      case "checked" ->
          best(
              view,
              row -> states[row].revision() > 0 && !states[row].isBlank() && fits.test(row),
              row -> states[row].revision());
      default -> throw new InputException("there is no queue \"" + view.queue + "\"");
    };
  }

  /** The id, texts, categories and context of each row, in lower case. */
  private synchronized String[] words() {
    if (words == null) {
      Features features = identity.data().features();
      words = new String[features.rows()];
      for (int row = 0; row < words.length; row++) {
        StringBuilder text = new StringBuilder(features.ids().get(row));
        for (List<Column.Text> columns :
            List.of(features.texts(), features.categories(), context)) {
          for (Column.Text column : columns) {
            text.append('\n').append(column.isMissing(row) ? "" : column.get(row));
          }
        }
        words[row] = text.toString().toLowerCase(Locale.ROOT);
      }
    }
    return words;
  }

  private IntPredicate filter(View view, Outlook outlook) {
    IntPredicate hasLabel =
        row ->
            view.label < 0
                || identity.data().candidates().contains(row, view.label)
                || outlook.probability(row, view.label) > 0;
    if (view.query.isEmpty()) {
      return hasLabel;
    }
    String query = view.query.toLowerCase(Locale.ROOT);
    String[] texts = words();
    return row -> texts[row].contains(query) && hasLabel.test(row);
  }

  private Next best(View view, IntPredicate isListed, IntToDoubleFunction priority) {
    int best = -1;
    int left = 0;
    double highest = Double.NEGATIVE_INFINITY;
    for (int row = 0; row < auditPlaces.length; row++) {
      if (!view.passed.get(row) && isListed.test(row)) {
        left++;
        double value = priority.applyAsDouble(row);
        if (value > highest) {
          highest = value;
          best = row;
        }
      }
    }
    return new Next(best, left);
  }
}
