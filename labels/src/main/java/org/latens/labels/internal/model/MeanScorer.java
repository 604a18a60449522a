package org.latens.labels.internal.model;

import java.util.List;
import org.latens.core.internal.Arguments;
import org.latens.labels.internal.store.Part;

/** The weighted mean of some scorers' scores. The weights sum to 1. */
public record MeanScorer(List<Scorer> members, double[] weights) implements FormulaScorer {
  public static final String KIND = "mean";

  public MeanScorer {
    members = List.copyOf(members);

    Arguments.atLeast("the number of members", members.size(), 1);
    Arguments.sameCount("weights of members", weights.length, members.size());
    for (Scorer member : members) {
      Arguments.sameCount("labels of a member", member.labels(), members.get(0).labels());
    }
  }

  /** The plain mean. */
  public static MeanScorer of(List<Scorer> members) {
    return new MeanScorer(
        members, members.stream().mapToDouble(member -> 1.0 / members.size()).toArray());
  }

  public static MeanScorer read(Part part) {
    part.require(KIND, 1);
    return new MeanScorer(
        part.parts("members").stream().map(Scorers::read).toList(), part.doubles("weights"));
  }

  @Override
  public int labels() {
    return members.get(0).labels();
  }

  @Override
  public <R, T> T formula(Algebra<R, T> algebra, R rows) {
    return algebra.sum(
        new double[labels()],
        weights,
        members.stream().map(member -> member.formula(algebra, rows)).toList());
  }

  @Override
  public Part toPart() {
    return Part.of(KIND, 1)
        .withParts("members", members.stream().map(Scorer::toPart).toList())
        .with("weights", weights);
  }
}
