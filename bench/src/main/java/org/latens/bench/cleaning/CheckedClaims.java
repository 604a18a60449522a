package org.latens.bench.cleaning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.latens.bench.claims.Claim;
import org.latens.bench.claims.Finding;
import org.latens.core.LabelSets;
import org.latens.core.internal.Rng;
import org.latens.labels.Cleaning;
import org.latens.labels.Gold;
import org.latens.labels.Quality;

/** How often a cleaning's ranges hold the truth, and what random checked rows gain. */
final class CheckedClaims {
  private static final double Z = 1.96;

  private final Labelled set;
  private final LabelSets tags;
  private final int[] rows;
  private final Counts whole;
  private final double[] falseRates;

  /** With ratings, the ranges are those of the errors in their consensus. */
  private CheckedClaims(Labelled set, Cleaning unaided) {
    this.set = set;
    tags = set.ratings().isEmpty() ? set.data().candidates() : unaided.corrected();
    rows = set.judgedRows();
    whole = Counts.of(tags, set.truth(), rows);
    int[] given = tags.selectRows(rows).counts();
    falseRates = new double[given.length];
    for (int row : rows) {
      for (int label : tags.row(row)) {
        falseRates[label] += set.truth().contains(row, label) ? 0 : 1;
      }
    }
    Arrays.setAll(falseRates, label -> falseRates[label] / given[label]);
  }

  static List<Finding> of(
      Labelled set, Cleaning unaided, Function<Gold, Cleaning> judge, int draws) {
    CheckedClaims claims = new CheckedClaims(set, unaided);
    List<Finding> findings =
        new ArrayList<>(claims.ranges(unaided, Claim.SHARES_UNAIDED, Claim.LABELS_UNAIDED));
    List<Finding> gains = new ArrayList<>();
    for (int draw = 0; draw < draws; draw++) {
      int[] order =
          Arrays.stream(Rng.of(1, "gold rows", draw).permutation(claims.rows.length))
              .map(place -> claims.rows[place])
              .toArray();
      Cleaning early = judge.apply(set.gold(Arrays.copyOf(order, 30)));
      findings.addAll(claims.ranges(early, Claim.SHARES_30, Claim.LABELS_30));
      int[] gold = Arrays.copyOf(order, 100);
      Cleaning cleaning = judge.apply(set.gold(gold));
      findings.addAll(claims.ranges(cleaning, Claim.SHARES_100, Claim.LABELS_100));
      findings.add(claims.width(cleaning.quality().falseShare(), gold));
      int[] others = Arrays.copyOfRange(order, gold.length, order.length);
      gains.add(
          Claim.CHECKED_MEAN.against(
              claims.quality(cleaning.corrected(), others), claims.quality(set.given(), others)));
    }
    Finding worst =
        gains.stream().min(Comparator.comparing(f -> f.ours() - f.reference())).orElseThrow();
    findings.add(Claim.CHECKED_WORST.against(worst.ours(), worst.reference()));
    findings.addAll(gains);
    return Finding.means(findings);
  }

  private double quality(LabelSets sets, int[] some) {
    return Counts.of(sets, set.truth(), some).quality(set.hasOneClass());
  }

  /** With one class to a row, the missing share says nothing that the false share does not. */
  private List<Finding> ranges(Cleaning cleaning, Claim ofShares, Claim ofLabels) {
    Quality.Share wrong = cleaning.quality().falseShare();
    Quality.Share missing = cleaning.quality().missingShare();
    DoubleStream.Builder shares = DoubleStream.builder();
    shares.add(covers(wrong.low(), wrong.high(), whole.falseShare()));
    if (!set.hasOneClass()) {
      shares.add(covers(missing.low(), missing.high(), whole.missingShare()));
    }
    DoubleStream labels =
        cleaning.falseRates().stream()
            .filter(rate -> rate.given() > 0)
            .mapToDouble(
                rate ->
                    covers(
                        rate.lower(),
                        rate.upper(),
                        falseRates[tags.names().indexOf(rate.label())]));
    return List.of(
        ofShares.found(shares.build().average().orElseThrow()),
        ofLabels.found(labels.average().orElseThrow()));
  }

  private static double covers(double low, double high, double truth) {
    return low - 1e-6 <= truth && truth <= high + 1e-6 ? 1 : 0;
  }

  /** Beside Wilson's interval from the checked tags alone, taken as independent. */
  private Finding width(Quality.Share share, int[] gold) {
    Counts counted = Counts.of(tags, set.truth(), gold);
    double spread = counted.tags() * counted.falseShare() * (1 - counted.falseShare());
    double wilson = 2 * Z * Math.sqrt(spread + Z * Z / 4) / (counted.tags() + Z * Z);
    return Claim.CHECKED_WIDTH.against(share.high() - share.low(), wilson);
  }
}
