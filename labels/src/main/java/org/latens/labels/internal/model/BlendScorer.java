package org.latens.labels.internal.model;

import java.util.List;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Holdout;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.store.Part;

/** Scores rows with each member, and blends the scores into probabilities of the true labels. */
public record BlendScorer(List<Scorer> members, Blend blend) implements Scorer {
  public static final String KIND = "blended";

  private static final int ROWS_AT_ONCE = 768;

  public BlendScorer {
    members = List.copyOf(members);
    Arguments.sameCount("members", members.size(), blend.members());
    for (Scorer member : members) {
      Arguments.sameCount("labels of a member", member.labels(), blend.labels());
    }
  }

  public static BlendScorer read(Part part) {
    part.require(KIND, 1);
    return new BlendScorer(
        part.parts("members").stream().map(Scorers::read).toList(), Blend.read(part.part("blend")));
  }

  @Override
  public int labels() {
    return blend.labels();
  }

  @Override
  public FloatBlock score(Rows rows, int threads) {
    FloatBlock scores = FloatBlock.zeros(rows.count(), labels());
    Parallel.forEach(
        threads,
        (rows.count() + ROWS_AT_ONCE - 1) / ROWS_AT_ONCE,
        task -> {
          int from = task * ROWS_AT_ONCE;
          Rows some = rows.range(from, Math.min(rows.count(), from + ROWS_AT_ONCE));
          List<FloatBlock> own = members.stream().map(m -> m.score(some, threads)).toList();
          for (int i = 0; i < some.count(); i++) {
            int row = i;
            float[] blended =
                blend.probabilities(own.stream().map(block -> Holdout.row(block, row)).toList());
            System.arraycopy(blended, 0, scores.data(), scores.index(from + row, 0), labels());
          }
        });
    return scores;
  }

  @Override
  public Part toPart() {
    return Part.of(KIND, 1)
        .withParts("members", members.stream().map(Scorer::toPart).toList())
        .with("blend", blend.toPart());
  }
}
