package org.latens.labels.internal.noise;

import org.latens.core.internal.Switch;
import org.latens.labels.internal.data.Odds;

/**
 * What people's false tags tend to look like. The label-set model finds slips, which ignore the
 * features. A person's mistakes follow the features, and it takes them for true; but they too are
 * commoner among less probable tags, for frequent labels and in rows with many tags. No data set
 * reveals those weights unaided, so they are fixed, at values that suit public crowd-tagged sets.
 */
final class Mistakes {
  /** The false share assumed where fewer slips show, since mistakes never do. */
  static final double LEAST_SHARE = 0.05;

  /** At this share of slips, the two accounts of the false tags weigh the same. */
  private static final double EVEN_SHARE = 0.1;

  private static final double BY_SLIP_ODDS = 0.5;
  private static final double BY_FEATURES = 0.7;
  private static final double BY_COMPANY = 0.65;
  private static final double BY_FREQUENCY = -0.5;
  private static final double BY_LOG_SIZE = -1;

  /** On people's tags, those log odds are about twice as far apart as the truth bears out. */
  private static final double TEMPER = 0.5;

  private static final double WIDEST_SHIFT = 50;
  private static final int MOST_CELLS = 50_000;

  private Mistakes() {}

  /**
   * The log odds that a given tag is true, but for a constant.
   *
   * @param slips the share of all tags that the label-set model takes for false
   * @param bySlips that model's log odds for this tag
   * @param alone the log odds that the tag is given, from the features
   * @param company what the row's other tags add to those
   * @param base the log odds that any row is given it
   * @param size the number of tags in its row
   */
  static double logOdds(
      double slips, double bySlips, double alone, double company, double base, int size) {
    double byMistakes =
        BY_SLIP_ODDS * bySlips
            + BY_FEATURES * alone
            + BY_COMPANY * company
            + BY_FREQUENCY * base
            + BY_LOG_SIZE * Math.log(size);
    double weight = Switch.MISTAKES.isOn() ? 1 / (1 + Math.pow(slips / EVEN_SHARE, 4)) : 0;
    return (bySlips + weight * (byMistakes - bySlips)) * (1 + weight * (TEMPER - 1));
  }

  /** What to add to the log odds of some cells for this share of them to be false. */
  static double shiftToShare(float[] logOdds, int[] cells, double share) {
    int count = Math.min(cells.length, MOST_CELLS);
    double low = -WIDEST_SHIFT;
    double high = WIDEST_SHIFT;
    while (count > 0 && high - low > 1e-4) {
      double middle = (low + high) / 2;
      double falseTags = 0;
      for (long i = 0; i < count; i++) {
        falseTags += Odds.sigmoid(-logOdds[cells[(int) (i * cells.length / count)]] - middle);
      }
      if (falseTags > share * count) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return (low + high) / 2;
  }
}
