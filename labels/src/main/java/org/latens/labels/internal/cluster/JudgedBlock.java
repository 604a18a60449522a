package org.latens.labels.internal.cluster;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.latens.core.LabelSets;
import org.latens.labels.Quality;
import org.latens.labels.internal.data.Tags;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.posterior.Audit;
import org.latens.labels.internal.posterior.Interval;
import org.latens.labels.internal.posterior.Judgement;

/** What cleaning says of one block. */
public final class JudgedBlock {
  /** The sheet that a line belongs to, or a change that corrects the given tags. */
  public enum Kind {
    REVIEW,
    MISSING,
    DROPPED,
    ADDED
  }

  /** The verdict is "yes", "no" or null. A change has no probability. */
  public record Line(
      Kind kind, String id, String label, double probability, @Nullable String verdict) {}

  /** A block's part in the quality of the whole table. */
  public static final class Tally implements Serializable {
    private static final long serialVersionUID = 1;

    private final Audit audit;

    private Tally(Audit audit) {
      this.audit = audit;
    }
  }

  public final List<Line> lines = new ArrayList<>();
  public final Tally tally;

  /** The judgement may have further rows, after the block's own. */
  JudgedBlock(Block block, Judgement judgement) {
    tally = new Tally(judgement.audit(block.size()));
    add(Kind.REVIEW, block, judgement.posterior());
    add(Kind.MISSING, block, judgement.missing());
    LabelSets given = judgement.checks().given();
    LabelSets corrected = judgement.corrected();
    add(Kind.DROPPED, block, given, corrected);
    add(Kind.ADDED, block, corrected, given);
  }

  /** From the tallies of all blocks. */
  public static Quality quality(Collection<Tally> tallies) {
    Audit audit = tallies.stream().map(one -> one.audit).reduce(Audit::plus).orElseThrow();
    return new Quality(
        share(audit.falseShare()),
        share(audit.missingShare()),
        audit.goldRows(),
        audit.rowsToSettle());
  }

  private static Quality.Share share(Interval interval) {
    return new Quality.Share(
        OptionalDouble.of(interval.estimate()), interval.low(), interval.high());
  }

  private void add(Kind kind, Block block, Targets judged) {
    List<String> labels = block.encoding().labels();
    for (int row = 0; row < block.size(); row++) {
      int[] tags = judged.tags().candidates(row);
      for (int k = 0; k < tags.length; k++) {
        byte verdict = judged.tags().verdicts(row)[k];
        String answer = verdict == Tags.UNCHECKED ? null : verdict == Tags.YES ? "yes" : "no";
        lines.add(
            new Line(kind, block.id(row), labels.get(tags[k]), judged.values(row)[k], answer));
      }
    }
  }

  private void add(Kind kind, Block block, LabelSets with, LabelSets without) {
    for (int row = 0; row < block.size(); row++) {
      for (int label : with.row(row)) {
        if (!without.contains(row, label)) {
          lines.add(new Line(kind, block.id(row), with.names().get(label), Double.NaN, null));
        }
      }
    }
  }
}
