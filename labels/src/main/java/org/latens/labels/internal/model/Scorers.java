package org.latens.labels.internal.model;

import org.latens.labels.internal.store.Part;

/** The list of the kinds of scorer that a model file may hold. */
public final class Scorers {
  private Scorers() {}

  /** Each reader begins with {@link Part#require}, so that a newer part is refused. */
  public static Scorer read(Part part) {
    return switch (part.kind()) {
      case ScaledScorer.KIND -> ScaledScorer.read(part);
      case NetworkScorer.KIND -> NetworkScorer.read(part);
      case LinearScorer.KIND -> LinearScorer.read(part);
      case VirtualLabelScorer.KIND -> VirtualLabelScorer.read(part);
      case VoteCountScorer.KIND -> VoteCountScorer.read(part);
      case BlendScorer.KIND -> BlendScorer.read(part);
      case KernelScorer.KIND -> KernelScorer.read(part);
      case NameScorer.KIND -> NameScorer.read(part);
      case SkippingScorer.KIND -> SkippingScorer.read(part);
      case MeanScorer.KIND -> MeanScorer.read(part);
      case JointScorer.KIND -> JointScorer.read(part);
      default -> throw part.unknown();
    };
  }
}
