package org.latens.bench.cleaning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.latens.bench.claims.Claim;
import org.latens.bench.claims.Finding;
import org.latens.core.LabelSets;
import org.latens.labels.Cleaning;
import org.latens.labels.Cleaning.Tag;
import org.latens.labels.study.Metrics;

/** What a cleaning says with no row checked, against the truth and beside cleanlab. */
final class UnaidedClaims {
  private static final int MOST_DOUBTFUL = 100;

  /** With fewer, an order cannot be told from chance, nor an annotator's share. */
  private static final int FEWEST_TO_JUDGE = 10;

  private final Labelled set;
  private final Cleaning cleaning;
  private final Optional<Cleanlab> peer;
  private final int[] rows;
  private final List<Tag> tags;

  private UnaidedClaims(Labelled set, Cleaning cleaning, Optional<Cleanlab> peer) {
    this.set = set;
    this.cleaning = cleaning;
    this.peer = peer;
    rows = set.judgedRows();
    tags = cleaning.tags();
  }

  static List<Finding> of(Labelled set, Cleaning cleaning, Optional<Cleanlab> peer) {
    return new UnaidedClaims(set, cleaning, peer).findings();
  }

  private List<Finding> findings() {
    Counts counts = Counts.of(set.data().candidates(), set.truth(), rows);
    List<Finding> findings = new ArrayList<>();
    if (counts.tags() - counts.right() >= FEWEST_TO_JUDGE) {
      findings.add(
          Claim.FALSE_TAG_ORDER.besidePeer(
              auc(Tag::probability), ofPeer(p -> auc(tag -> p.beliefs()[tag.row()][label(tag)]))));
    }
    double missing = counts.due() - counts.right();
    if (!set.hasOneClass() && missing >= FEWEST_TO_JUDGE) {
      findings.add(
          Claim.MISSING_TAG_ORDER.besidePeer(
              precisions(cleaning.missing().stream().map(this::isTrue).toList()) / missing,
              ofPeer(p -> precisions(absentTags(p.beliefs())) / missing)));
    }
    findings.add(implied(Claim.IMPLIED_SHARE, tags));
    int doubtful = Math.min(MOST_DOUBTFUL, tags.size() / 10);
    findings.add(implied(Claim.MOST_DOUBTFUL, tags.subList(0, doubtful)));
    findings.add(
        Claim.CORRECTED.found(
            quality(cleaning.corrected()),
            quality(set.given()),
            ofPeer(p -> quality(p.corrected()))));
    cleaning.annotators().stream()
        .filter(annotator -> annotator.ratings() >= FEWEST_TO_JUDGE)
        .mapToDouble(annotator -> Math.abs(annotator.falseShare() - falseShare(annotator.name())))
        .filter(error -> !Double.isNaN(error))
        .average()
        .ifPresent(error -> findings.add(Claim.ANNOTATOR_ERRORS.found(error)));
    return findings;
  }

  private double ofPeer(ToDoubleFunction<Cleanlab> figure) {
    return peer.map(figure::applyAsDouble).orElse(Double.NaN);
  }

  private double auc(ToDoubleFunction<Tag> belief) {
    boolean[] isTrue = new boolean[tags.size()];
    IntStream.range(0, isTrue.length).forEach(i -> isTrue[i] = isTrue(tags.get(i)));
    return Metrics.auc(tags.stream().mapToDouble(belief).toArray(), isTrue);
  }

  /** The sum of the precisions at each find. A missing tag that is not listed adds nothing. */
  private static double precisions(List<Boolean> isTrueByRank) {
    double sum = 0;
    for (int rank = 0, found = 0; rank < isTrueByRank.size(); rank++) {
      sum += isTrueByRank.get(rank) ? ++found / (rank + 1.0) : 0;
    }
    return sum;
  }

  /** Whether each absent tag is true, from the most believed to the least. */
  private List<Boolean> absentTags(double[][] beliefs) {
    int labels = set.truth().labels();
    return IntStream.range(0, beliefs.length * labels)
        .filter(cell -> !set.data().candidates().contains(cell / labels, cell % labels))
        .boxed()
        .sorted(Comparator.comparingDouble(cell -> -beliefs[cell / labels][cell % labels]))
        .map(cell -> set.truth().contains(cell / labels, cell % labels))
        .toList();
  }

  private Finding implied(Claim claim, List<Tag> some) {
    return claim.against(
        some.stream().mapToDouble(tag -> 1 - tag.probability()).average().orElseThrow(),
        some.stream().mapToDouble(tag -> isTrue(tag) ? 0 : 1).average().orElseThrow());
  }

  private double quality(LabelSets sets) {
    return Counts.of(sets, set.truth(), rows).quality(set.hasOneClass());
  }

  private double falseShare(String annotator) {
    return Arrays.stream(rows)
        .flatMap(
            row ->
                set.ratings().get(row).stream()
                    .filter(rating -> rating.annotator().equals(annotator))
                    .flatMapToInt(rating -> Arrays.stream(rating.labels()))
                    .map(label -> set.truth().contains(row, label) ? 0 : 1))
        .average()
        .orElse(Double.NaN);
  }

  private boolean isTrue(Tag tag) {
    return set.truth().contains(tag.row(), label(tag));
  }

  private int label(Tag tag) {
    return set.truth().names().indexOf(tag.label());
  }
}
