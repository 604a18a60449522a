package org.latens.labels;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalDouble;
import org.latens.labels.internal.noise.Audit;
import org.latens.labels.internal.noise.Interval;

/** How good the given tags are. Only gold rows can say, so without them there are only limits. */
public final class Quality {
  /**
   * A share from 0 to 1, with its 95% interval.
   *
   * @param estimate empty where nothing pins the share down; low and high are then what the data
   *     allow
   */
  public record Share(OptionalDouble estimate, double low, double high) {}

  private final Share falseShare;
  private final Share missingShare;
  private final int checkedRows;
  private final int rowsToSettle;

  /** As {@link #falseShare()} and the other accessors describe them. */
  public Quality(Share falseShare, Share missingShare, int checkedRows, int rowsToSettle) {
    this.falseShare = falseShare;
    this.missingShare = missingShare;
    this.checkedRows = checkedRows;
    this.rowsToSettle = rowsToSettle;
  }

  static Quality of(Audit audit) {
    return new Quality(
        share(audit.falseShare()),
        share(audit.missingShare()),
        audit.goldRows(),
        audit.rowsToSettle());
  }

  private static Share share(Interval interval) {
    return new Share(interval.estimate(), interval.low(), interval.high());
  }

  /** The share of the given tags that are false. A share that the user stated has no width. */
  public Share falseShare() {
    return falseShare;
  }

  /** The share of the true tags that were not given. */
  public Share missingShare() {
    return missingShare;
  }

  /** The number of gold rows in the data. */
  public int checkedRows() {
    return checkedRows;
  }

  /** About how many more gold rows would bring both intervals within 0.1 either way. */
  public int rowsToSettle() {
    return rowsToSettle;
  }

  /** All this in a sentence or two. */
  public String describe() {
    String ofFalse = describe(falseShare, "the given tags are false");
    String ofMissing = describe(missingShare, "the true tags are missing");
    String text;
    if (checkedRows > 0) {
      text =
          "By %d checked row%s, %s, and %s."
              .formatted(checkedRows, checkedRows == 1 ? "" : "s", ofFalse, ofMissing);
    } else if (falseShare.estimate().isPresent()) {
      text = "Going by what you gave, " + ofFalse + "; the data cannot say how many are missing.";
    } else {
      text =
          "The tags alone cannot say how many are false or missing"
              + (Math.round(100 * falseShare.low()) > 0 ? ", but " + ofFalse + "." : ".");
    }
    return rowsToSettle == 0
        ? text
        : "%s Checking %d %srandom row%s would settle it to within about 10 points."
            .formatted(
                text, rowsToSettle, checkedRows > 0 ? "more " : "", rowsToSettle == 1 ? "" : "s");
  }

  private static String describe(Share share, String claim) {
    if (share.estimate().isEmpty()) {
      return share.high() < 1
          ? "%s to %s of %s".formatted(percent(share.low()), percent(share.high()), claim)
          : "at least %s of %s".formatted(percent(share.low()), claim);
    }
    String text = percent(share.estimate().getAsDouble()) + " of " + claim;
    return share.low() == share.high()
        ? text
        : "%s (95%% interval %s to %s)"
            .formatted(text, percent(share.low()), percent(share.high()));
  }

  private static String percent(double share) {
    return Math.round(100 * share) + "%";
  }

  /** The entries under "quality" in summary.json. */
  public Map<String, Object> summary() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("false_share", summary(falseShare));
    fields.put("missing_share", summary(missingShare));
    fields.put("checked_rows", checkedRows);
    fields.put("rows_to_settle", rowsToSettle);
    return fields;
  }

  /** NaN becomes JSON's null. */
  private static Map<String, Object> summary(Share share) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("estimate", share.estimate().orElse(Double.NaN));
    fields.put("low", share.low());
    fields.put("high", share.high());
    return fields;
  }

  @Override
  public String toString() {
    return describe();
  }
}
