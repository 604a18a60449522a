package org.latens.labels.internal.methods.auto;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.latens.core.Run;
import org.latens.core.internal.Lazy;
import org.latens.core.internal.Memory;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Holdout;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.methods.Settings;
import org.latens.labels.internal.methods.TargetMethod;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.model.Fit;
import org.latens.labels.internal.model.ScaledScorer;
import org.latens.labels.internal.store.Part;

/** The members of {@link Auto}, trained on the same targets when they are first needed. */
final class Ensemble implements TargetMethod.Learnt {
  private static final String KIND = "ensemble";

  /**
   * What does not depend on the targets.
   *
   * @param given members that were trained elsewhere
   */
  private record Setup(
      Pilot pilot,
      Training.View view,
      Holdout holdout,
      KernelMember kernel,
      Optional<NetworkMember> network,
      List<Member> given,
      Settings settings,
      Run run) {
    static Setup of(
        Training training,
        Pilot pilot,
        Holdout holdout,
        List<Member> given,
        Settings settings,
        Run run) {
      Training.View view = training.view(pilot.scaling());
      KernelMember kernel =
          new KernelMember(view.training(), holdout, pilot.kernel(training.rows()), run);
      Optional<NetworkMember> network =
          units(settings) == 0
              ? Optional.empty()
              : Optional.of(
                  new NetworkMember(
                      view.training(), holdout, units(settings), settings.epochs(), run));
      return new Setup(pilot, view, holdout, kernel, network, given, settings, run);
    }

    /** {@code start} are networks of the same folds. */
    Supplier<Optional<FoldNetworks>> networks(Targets targets, Optional<FoldNetworks> start) {
      return Lazy.of(() -> network.map(own -> own.train(targets, start)));
    }
  }

  private final Setup setup;
  private final Supplier<Optional<FoldNetworks>> networks;
  private final Supplier<List<Member>> members;

  private Ensemble(Setup setup, Targets targets, Supplier<Optional<FoldNetworks>> networks) {
    this.setup = setup;
    this.networks = networks;
    members =
        Lazy.of(
            () -> {
              List<Member> all = new ArrayList<>(List.of(setup.kernel().fit(targets)));
              setup.network().ifPresent(own -> all.add(own.of(networks.get().orElseThrow())));
              all.addAll(setup.given());
              return all;
            });
  }

  static Ensemble of(
      Training training,
      Targets all,
      Holdout holdout,
      List<Member> given,
      Settings settings,
      Optional<Part> checkpoint,
      Run run) {
    Memory.require("the learner auto", bytesNeeded(training, holdout, units(settings)));
    Targets targets = learnable(all, training);
    Pilot pilot =
        checkpoint
            .map(part -> Pilot.read(part.part("pilot")))
            .orElseGet(() -> Pilot.choose(training, targets, settings.scaling(), run));
    Setup setup = Setup.of(training, pilot, holdout, given, settings, run);
    Optional<FoldNetworks> trained =
        checkpoint.flatMap(
            part -> part.parts("networks").stream().map(FoldNetworks::read).findAny());
    return new Ensemble(
        setup,
        targets,
        trained.isPresent() ? () -> trained : setup.networks(targets, Optional.empty()));
  }

  @Override
  public List<float[][]> heldOut() {
    return Blending.heldOutScores(members.get());
  }

  @Override
  public List<FloatBlock> scores(Rows rows) {
    Rows scaled = scaled(rows);
    return members.get().stream()
        .map(member -> member.scorer().score(scaled, setup.run().threads()))
        .toList();
  }

  @Override
  public Rows scaled() {
    return setup.view().training().rows();
  }

  @Override
  public Rows scaled(Rows rows) {
    return setup.view().scaler().apply(rows);
  }

  /** Given members cannot learn again. */
  @Override
  public boolean followsTargets() {
    return setup.given().isEmpty();
  }

  /**
   * The kernel keeps its factor unless another is clearly better, and the networks go on from their
   * weights. With other folds a network would have seen its held-out rows, so those start afresh.
   */
  @Override
  public Ensemble relearn(Training training, Targets better, Holdout holdout) {
    Targets targets = learnable(better, training);
    Pilot pilot = setup.pilot().revised(training, targets, setup.run());
    boolean sameFolds = holdout.equals(setup.holdout());
    Setup next =
        sameFolds && pilot.equals(setup.pilot())
            ? setup
            : Setup.of(training, pilot, holdout, setup.given(), setup.settings(), setup.run());
    return new Ensemble(
        next, targets, next.networks(targets, sameFolds ? networks.get() : Optional.empty()));
  }

  @Override
  public Optional<Part> checkpoint() {
    return Optional.of(
        Part.of(KIND, 1)
            .with("pilot", setup.pilot().toPart())
            .withParts("networks", networks.get().stream().map(FoldNetworks::toPart).toList()));
  }

  @Override
  public Fit fit(Targets judged) {
    Fit fit = Blending.fit(members.get(), judged, setup.run().threads());
    return fit.withScorer(new ScaledScorer(setup.view().scaler(), fit.scorer()))
        .withChoice("scaling", setup.pilot().scaling().name().toLowerCase(Locale.ROOT));
  }

  private static Targets learnable(Targets targets, Training training) {
    return targets.withoutLoneLabels(training.given(), training.groups().copies());
  }

  private static int units(Settings settings) {
    return settings.hiddenUnits().orElse(Auto.DEFAULT_UNITS);
  }

  /** The rows as read, encoded and scaled; the networks; the kernel's factor; held-out scores. */
  private static double bytesNeeded(Training training, Holdout holdout, int units) {
    Rows rows = training.rows();
    double labels = training.labels();
    double networks = 4.0 * units * (rows.columns() + labels) * (4 * holdout.folds() + 1);
    double landmarks = Math.min(rows.count(), KernelMember.MOST_LANDMARKS);
    double kernel = 2 * landmarks * landmarks + 16 * landmarks * labels;
    double scores = 12 * (labels + 8) * holdout.rows().length;
    return 3 * rows.bytes() + 100.0 * rows.count() + networks + kernel + scores;
  }
}
