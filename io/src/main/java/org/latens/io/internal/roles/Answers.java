package org.latens.io.internal.roles;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.latens.core.Features;
import org.latens.core.LabelSets;

/**
 * A column read as a reviewer's answers on the rows' labels.
 *
 * @param accepted by row, for those that have an answer
 */
record Answers(Variable column, Map<Integer, Boolean> accepted) {
  private static final Pattern YES =
      Pattern.compile(
          "(accept|confirm|pass)(ed)?|(approve|agree)d?|correct|right|valid|ok|good|keep");
  private static final Pattern NO =
      Pattern.compile(
          "(reject|fail|discard)(ed)?|(decline|disagree)d?|denied|incorrect|wrong|invalid|bad|drop");
  private static final Pattern NEITHER =
      Pattern.compile("(ignore|unsure|unclear|skip|pending|unreviewed|maybe|none|unknown)(d|ped)?");
  private static final Pattern OF_REVIEW =
      Pattern.compile(
          "(.* )?(answer|verdict|review|reviewer|qa|qc|check|audit|verification)( .*)?");
  private static final Pattern OF_ASSENT =
      Pattern.compile("(.* )?(" + YES.pattern() + "|verified|validated)( .*)?");
  private static final Pattern OF_DISSENT =
      Pattern.compile("(.* )?(" + NO.pattern() + "|error|mislabell?ed|flagged)( .*)?");

  /** Has no rows unless the column's words, or the name above its 0s and 1s, could be answers. */
  static Answers of(Variable column, int rows) {
    Map<Double, Boolean> meanings = new HashMap<>();
    for (int code = 0; code < column.levels().size(); code++) {
      String level = column.levels().get(code);
      if (YES.matcher(level).matches() || NO.matcher(level).matches()) {
        meanings.put((double) code, YES.matcher(level).matches());
      } else if (!NEITHER.matcher(level).matches()) {
        return new Answers(column, Map.of());
      }
    }
    boolean dissent = OF_DISSENT.matcher(column.words()).matches();
    if (column.levels().isEmpty()
        && (dissent || OF_ASSENT.matcher(column.words()).matches() || isNamedSo(column))
        && IntStream.range(0, rows)
            .mapToDouble(column::get)
            .allMatch(value -> value == 0 || value == 1 || Double.isNaN(value))) {
      meanings = Map.of(0.0, dissent, 1.0, !dissent);
    }
    Map<Integer, Boolean> accepted = new HashMap<>();
    for (int row = 0; row < rows && meanings.containsValue(false); row++) {
      Boolean meaning = meanings.get(column.get(row));
      if (meaning != null) {
        accepted.put(row, meaning);
      }
    }
    return new Answers(column, accepted);
  }

  /** Whether both the column's name and its words are those of a review. */
  boolean lookLikeReview() {
    return !accepted.isEmpty() && !column.levels().isEmpty() && isNamedSo(column);
  }

  /**
   * Whether the other features bear the rejections out: they go with rejected labels less than half
   * as strongly as with the rest. A loan or a paper is also accepted or rejected, but its features
   * go with its label either way.
   */
  boolean areAboutLabels(Features others, LabelSets tags) {
    LabelFit fit = new LabelFit(others, tags, rows(tags, true));
    LabelFit.Slope usual = fit.usual();
    LabelFit.Slope own = fit.in(rows(tags, false));
    return own.value() < usual.value() / 2
        && usual.value() - own.value() > LabelFit.CERTAIN * Math.hypot(usual.error(), own.error());
  }

  private int[] rows(LabelSets tags, boolean standing) {
    return IntStream.range(0, tags.rows())
        .filter(row -> tags.size(row) == 1 && accepted.getOrDefault(row, true) == standing)
        .toArray();
  }

  private static boolean isNamedSo(Variable column) {
    return OF_REVIEW.matcher(column.words()).matches();
  }
}
