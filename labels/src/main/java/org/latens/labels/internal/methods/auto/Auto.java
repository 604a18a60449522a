package org.latens.labels.internal.methods.auto;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.latens.core.Run;
import org.latens.labels.internal.data.Holdout;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.features.Scale;
import org.latens.labels.internal.methods.Settings;
import org.latens.labels.internal.methods.TargetMethod;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.model.Scorer;
import org.latens.labels.internal.store.Part;

/** The default learner: kernel ridge regression and neural networks, blended. */
public final class Auto implements TargetMethod {
  static final int DEFAULT_UNITS = 128;

  private final List<Member> given;

  public Auto() {
    this(List.of());
  }

  private Auto(List<Member> given) {
    this.given = given;
  }

  /**
   * With one more member: a network that a cluster trained on the candidates of all rows. {@code
   * heldOut} has its out-of-fold scores for the rows that will be learnt.
   */
  public static Auto with(Scorer network, float[][] heldOut) {
    return new Auto(List.of(new Member("cluster_network", network, heldOut, Map.of(), List.of())));
  }

  @Override
  public String name() {
    return "auto";
  }

  @Override
  public Scale scaling() {
    return Scale.NONE;
  }

  /** The scaling that a fit to these rows would choose. */
  public static Scale chooseScaling(Training unscaled, Run run) {
    return Pilot.choose(unscaled, Targets.candidates(unscaled.tags()), Optional.empty(), run)
        .scaling();
  }

  @Override
  public Learnt learn(
      Training training,
      Targets targets,
      Holdout holdout,
      Settings settings,
      Optional<Part> checkpoint,
      Run run) {
    return Ensemble.of(training, targets, holdout, given, settings, checkpoint, run);
  }
}
