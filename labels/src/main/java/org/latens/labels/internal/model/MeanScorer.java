package org.latens.labels.internal.model;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatKernels;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.store.Part;

/** The weighted mean of some scorers' scores. The weights sum to 1. */
public record MeanScorer(List<Scorer> members, List<Double> weights) implements Scorer {
  public static final String KIND = "mean";

  public MeanScorer {
    members = List.copyOf(members);
    weights = List.copyOf(weights);
    Arguments.atLeast("the number of members", members.size(), 1);
    Arguments.sameCount("weights of members", weights.size(), members.size());
    for (Scorer member : members) {
      Arguments.sameCount("labels of a member", member.labels(), members.get(0).labels());
    }
  }

  /** The plain mean. */
  public static MeanScorer of(List<Scorer> members) {
    return new MeanScorer(members, Collections.nCopies(members.size(), 1.0 / members.size()));
  }

  public static MeanScorer read(Part part) {
    part.require(KIND, 1);
    return new MeanScorer(
        part.parts("members").stream().map(Scorers::read).toList(),
        Arrays.stream(part.doubles("weights")).boxed().toList());
  }

  @Override
  public int labels() {
    return members.get(0).labels();
  }

  @Override
  public FloatBlock score(Rows rows, int threads) {
    FloatBlock mean = FloatBlock.zeros(rows.count(), labels());
    for (int member = 0; member < members.size(); member++) {
      float[] scores = members.get(member).score(rows, threads).data();
      float weight = weights.get(member).floatValue();
      FloatKernels.BEST.axpy(weight, scores, 0, mean.data(), 0, scores.length);
    }
    return mean;
  }

  @Override
  public Part toPart() {
    return Part.of(KIND, 1)
        .withParts("members", members.stream().map(Scorer::toPart).toList())
        .with("weights", weights.stream().mapToDouble(Double::doubleValue).toArray());
  }
}
