package org.latens.review;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import org.latens.export.internal.QualityView;
import org.latens.labels.Quality;

/** What a review has achieved, what is left, and whether to go on. */
final class Tally {
  /** The worth of going on is judged on this many rows. */
  private static final int STRETCH = 20;

  /** A stretch with fewer errors than this, one row in ten, is not worth checking. */
  private static final double FEWEST_ERRORS = 2;

  private record Finished(int revision, int errors) {}

  private final RowIdentity identity;
  private final Standing standing;
  private final Outlook outlook;
  private final List<Finished> chosen = new ArrayList<>();
  private int audited;
  private int dropped;
  private int added;

  Tally(RowIdentity identity, Standing standing, Outlook outlook) {
    this.identity = identity;
    this.standing = standing;
    this.outlook = outlook;
    for (String id : standing.ledger().rows().keySet()) {
      RowState state = standing.row(id);
      if (identity.row(id) < 0) {
        continue;
      }
      int before = dropped + added;
      for (String label : state.verdicts().keySet()) {
        boolean isGiven = identity.isGiven(id, label);
        dropped += isGiven && state.answer(label) == Answer.NO ? 1 : 0;
        added += !isGiven && state.answer(label) == Answer.YES ? 1 : 0;
      }
      audited += state.scope() == Scope.AUDIT ? 1 : 0;
      if (state.scope() == Scope.ROW) {
        chosen.add(new Finished(state.revision(), dropped + added - before));
      }
    }
  }

  Map<String, Object> fields() {
    Quality quality = outlook.cleaning().quality();
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("checked", audited + chosen.size());
    fields.put("audited", audited);
    fields.put("dropped", dropped);
    fields.put("added", added);
    fields.put("quality", QualityView.of(quality));
    if (isMeasured(quality)) {
      fields.put("errorsLeft", errorsLeft(quality));
    }
    fields.put("advice", advice(quality));
    return fields;
  }

  /** Whether the shares rest on more than the prior: on the audit, or on the user's own figure. */
  private static boolean isMeasured(Quality quality) {
    return quality.checkedRows() > 0 || quality.falseShare().low() == quality.falseShare().high();
  }

  /** Of G given tags, f G are false, and m / (1 - m) times the (1 - f) G true ones are missing. */
  private List<Double> errorsLeft(Quality quality) {
    double given = Arrays.stream(identity.data().candidates().counts()).sum();
    double absent = (double) identity.data().rows() * identity.data().candidates().labels() - given;
    List<Double> corners = new ArrayList<>();
    for (double f : List.of(quality.falseShare().low(), quality.falseShare().high())) {
      for (double m : List.of(quality.missingShare().low(), quality.missingShare().high())) {
        double missing = m < 1 ? Math.min(absent, (1 - f) * given * m / (1 - m)) : absent;
        corners.add(Math.rint(Math.max(0, f * given - dropped) + Math.max(0, missing - added)));
      }
    }
    corners.sort(null);
    return isDone() ? List.of(0.0, 0.0) : List.of(corners.get(0), corners.get(3));
  }

  private boolean isDone() {
    return audited + chosen.size() == identity.data().rows();
  }

  private String advice(Quality quality) {
    if (isDone()) {
      return "Every row has been checked.";
    }
    int toSettle = quality.rowsToSettle();
    if (!isMeasured(quality)) {
      return "Start with the audit: only rows drawn at random can say how good the tags are."
          + " About %d would settle it. Until then the probabilities are rough."
              .formatted(toSettle);
    }
    String audit =
        toSettle > 0
            ? "About %d more audit rows would settle the shares. ".formatted(toSettle)
            : "The audit has settled the shares. ";
    double expected = expectedInNextStretch();
    int found =
        chosen.stream()
            .sorted(Comparator.comparingInt(Finished::revision).reversed())
            .limit(STRETCH)
            .mapToInt(Finished::errors)
            .sum();
    boolean hasRecord = chosen.size() >= STRETCH;
    // What was found outranks what the model expects.
    if (hasRecord ? found < FEWEST_ERRORS : expected < FEWEST_ERRORS) {
      return audit
          + "Checking doubtful rows is no longer worth it: "
          + (hasRecord ? "the last %d had" : "the next %d should have").formatted(STRETCH)
          + " less than one error in ten rows.";
    }
    return audit
        + String.format(
            Locale.ROOT, "The next %d doubtful rows should hold %.0f errors", STRETCH, expected)
        + (hasRecord ? "; the last %d had %d.".formatted(STRETCH, found) : ".");
  }

  private double expectedInNextStretch() {
    PriorityQueue<Double> largest = new PriorityQueue<>();
    List<String> ids = identity.data().features().ids();
    for (int row = 0; row < ids.size(); row++) {
      double errors = outlook.errors(row);
      if ((largest.size() < STRETCH || errors > largest.element())
          && standing.row(ids.get(row)).scope() == Scope.TAGS) {
        largest.add(errors);
        if (largest.size() > STRETCH) {
          largest.remove();
        }
      }
    }
    return largest.stream().mapToDouble(Double::doubleValue).sum();
  }
}
