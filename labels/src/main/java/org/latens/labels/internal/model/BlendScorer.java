package org.latens.labels.internal.model;

import java.util.List;
import org.latens.core.internal.Arguments;
import org.latens.labels.internal.store.Part;

/** Scores rows with each member, and blends the scores into probabilities of the true labels. */
public record BlendScorer(List<Scorer> members, Blend blend) implements FormulaScorer {
  public static final String KIND = "blended";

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
  public <R, T> T formula(Algebra<R, T> algebra, R rows) {
    return blend.probabilities(
        algebra, members.stream().map(member -> member.formula(algebra, rows)).toList());
  }

  @Override
  public Part toPart() {
    return Part.of(KIND, 1)
        .withParts("members", members.stream().map(Scorer::toPart).toList())
        .with("blend", blend.toPart());
  }
}
