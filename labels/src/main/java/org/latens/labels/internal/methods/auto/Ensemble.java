package org.latens.labels.internal.methods.auto;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.latens.core.Run;
import org.latens.core.internal.Memory;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Holdout;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.features.ColumnRoles;
import org.latens.labels.internal.features.Scale;
import org.latens.labels.internal.methods.Settings;
import org.latens.labels.internal.methods.TargetMethod;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.model.Fit;
import org.latens.labels.internal.model.ScaledScorer;
import org.latens.labels.internal.model.SkippingScorer;

/** The members of {@link Auto}, trained on the same targets. */
final class Ensemble implements TargetMethod.Learnt {
  private static final int MOST_WORDS_PER_VALUE = 4;

  private final Training training;
  private final Holdout holdout;
  private final List<Member> given;
  private final Settings settings;
  private final Run run;
  private final int units;
  private final Pilot pilot;
  private final Training.View view;
  private final List<Member> members = new ArrayList<>();
  private Targets targets;

  /** {@code given} are members that were trained elsewhere. */
  Ensemble(
      Training training,
      Targets targets,
      Holdout holdout,
      List<Member> given,
      Settings settings,
      Run run) {
    this.training = training;
    this.targets = targets.withoutLoneLabels(training.given(), training.groups().copies());
    this.holdout = holdout;
    this.given = given;
    this.settings = settings;
    this.run = run;
    units = settings.hiddenUnits().orElse(Auto.DEFAULT_UNITS);
    Memory.require("the learner auto", bytesNeeded(training, holdout, units));
    List<Scale> scalings =
        settings.scaling().map(List::of).orElseGet(() -> Pilot.scalings(training.rows()));
    pilot = Pilot.choose(training, this.targets, scalings, run);
    view = training.view(pilot.scaling());
    train(pilot::kernel, Map.of());
  }

  @Override
  public List<float[][]> heldOut() {
    return Blending.heldOutScores(members);
  }

  @Override
  public List<FloatBlock> scores(Rows rows) {
    Rows scaled = scaled(rows);
    return members.stream().map(member -> member.scorer().score(scaled, run.threads())).toList();
  }

  @Override
  public Rows scaled() {
    return view.training().rows();
  }

  @Override
  public Rows scaled(Rows rows) {
    return view.scaler().apply(rows);
  }

  /** A member that added next to nothing has had its chance. Given ones cannot learn again. */
  @Override
  public boolean relearn(Targets better) {
    if (!given.isEmpty()) {
      return false;
    }
    Map<String, Member> idle = Blending.idle(members, targets);
    targets = better.withoutLoneLabels(training.given(), training.groups().copies());
    train(() -> pilot.kernelFor(training, targets, run), idle);
    return true;
  }

  @Override
  public Fit fit(Targets judged) {
    Fit fit = Blending.fit(members, judged, run.threads());
    return fit.withScorer(new ScaledScorer(view.scaler(), fit.scorer()))
        .withChoice("scaling", pilot.scaling().name().toLowerCase(Locale.ROOT));
  }

  private void train(Supplier<KernelChoice> kernel, Map<String, Member> kept) {
    members.clear();
    members.add(
        Objects.requireNonNullElseGet(
            kept.get(KernelMember.NAME),
            () -> KernelMember.fit(view.training(), targets, holdout, kernel.get(), run)));
    if (units > 0) {
      members.add(Objects.requireNonNullElseGet(kept.get(NetworkMember.NAME), this::network));
    }
    members.addAll(given);
  }

  /**
   * The network leaves the texts' spelling to the kernel. It leaves their words too where those far
   * outnumber the values of the sentence vectors and the kernel sees every row: they would multiply
   * its size and time for no gain.
   */
  private Member network() {
    Training scaled = view.training();
    ColumnRoles.TextColumns text = scaled.roles().text();
    Rows rows = scaled.rows();
    int vectors = rows.columns() - text.vectors();
    boolean words =
        vectors == 0
            || text.spelling() - text.words() <= MOST_WORDS_PER_VALUE * vectors
            || rows.count() > KernelMember.MOST_LANDMARKS;
    int from = words ? text.spelling() : text.words();
    Member member =
        new NetworkMember(rows.without(from, text.vectors()), targets, holdout, units, run)
            .fit(settings.epochs(), run);
    return from == text.vectors()
        ? member
        : member.withScorer(new SkippingScorer(from, text.vectors(), member.scorer()));
  }

  /** The rows as read, encoded and scaled; the networks; the kernel's factor; held-out scores. */
  private static double bytesNeeded(Training training, Holdout holdout, int units) {
    Rows rows = training.rows();
    double labels = training.labels();
    double networks = 4.0 * units * (rows.columns() + labels) * (3 * holdout.folds() + 1);
    double landmarks = Math.min(rows.count(), KernelMember.MOST_LANDMARKS);
    double kernel = 2 * landmarks * landmarks + 16 * landmarks * labels;
    double scores = 12 * (labels + 8) * holdout.rows().length;
    return 3 * rows.bytes() + 100.0 * rows.count() + Math.max(networks, kernel) + scores;
  }
}
