package org.latens.labels.internal.methods.auto;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.latens.core.Run;
import org.latens.core.internal.Memory;
import org.latens.labels.internal.data.Holdout;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.features.ColumnRoles;
import org.latens.labels.internal.features.Scale;
import org.latens.labels.internal.methods.JudgingMethod;
import org.latens.labels.internal.methods.Settings;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.model.Fit;
import org.latens.labels.internal.model.ScaledScorer;
import org.latens.labels.internal.model.Scorer;
import org.latens.labels.internal.model.SkippingScorer;
import org.latens.labels.internal.noise.Judgement;
import org.latens.labels.internal.noise.Testimony;

/**
 * The default learner. Its members learn the candidates, their held-out scores judge each tag, and
 * they are blended into probabilities of the true labels. If many tags are false or some have
 * verdicts, the members first learn again from the judged tags.
 */
public final class Auto implements JudgingMethod {
  static final int DEFAULT_UNITS = 128;
  private static final int MOST_WORDS_PER_VALUE = 4;

  /** Below this share of false tags, learning the judged tags does not repay its cost. */
  private static final double FALSE_SHARE_TO_RETRAIN = 0.15;

  @Override
  public String name() {
    return "auto";
  }

  @Override
  public Scale scaling() {
    return Scale.NONE;
  }

  @Override
  public Fit fit(Training training, Settings settings, Run run) {
    // Verdicts change the targets of every row, so every row must then be judged.
    Holdout holdout =
        training.verified().count() > 0
            ? Holdout.everyRow(training.groups(), run.seed())
            : Holdout.enoughRows(training.groups(), run.seed());
    // A scaling that the user set has been applied already.
    return fit(
            training,
            training.testimony(),
            settings
                .scaling()
                .map(set -> List.of(Scale.NONE))
                .orElse(Pilot.scalings(training.rows())),
            holdout,
            List.of(),
            settings,
            run)
        .fit();
  }

  @Override
  public Judged fitAndJudge(Training unscaled, Testimony testimony, Settings settings, Run run) {
    Holdout holdout = Holdout.everyRow(unscaled.groups(), run.seed());
    List<Scale> scalings = settings.scaling().map(List::of).orElse(Pilot.scalings(unscaled.rows()));
    return fit(unscaled, testimony, scalings, holdout, List.of(), settings, run);
  }

  /** The scaling that a fit to these rows would choose. */
  public static Scale chooseScaling(Training unscaled, Run run) {
    return Pilot.choose(
            unscaled, Targets.candidates(unscaled.tags()), Pilot.scalings(unscaled.rows()), run)
        .scaling();
  }

  /**
   * A fit to a scaled sample, with one more member: a network that a cluster trained on the
   * candidates of all rows. {@code heldOut} has its out-of-fold scores for the sample.
   */
  public static Fit fitSample(
      Training scaled,
      Testimony testimony,
      Scorer network,
      float[][] heldOut,
      Settings settings,
      Run run) {
    Holdout holdout = Holdout.everyRow(scaled.groups(), run.seed());
    List<Member> given =
        List.of(new Member("cluster_network", network, heldOut, Map.of(), List.of()));
    return fit(scaled, testimony, List.of(Scale.NONE), holdout, given, settings, run).fit();
  }

  /** Judges some scaled rows by the kernel member, and by such a network's out-of-fold scores. */
  public static Judgement judgeSample(
      Training scaled, Testimony testimony, float[][] heldOut, Run run) {
    Targets candidates = testimony.firstTargets();
    KernelChoice kernel = Pilot.choose(scaled, candidates, List.of(Scale.NONE), run).kernel();
    Holdout holdout = Holdout.everyRow(scaled.groups(), run.seed());
    Member member = KernelMember.fit(scaled, candidates, holdout, kernel, run);
    return Judgement.of(List.of(member.heldOut(), heldOut), scaled.rows(), testimony, run);
  }

  private static Judged fit(
      Training training,
      Testimony testimony,
      List<Scale> scalings,
      Holdout holdout,
      List<Member> given,
      Settings settings,
      Run run) {
    Memory.require("the learner auto", bytesNeeded(training, holdout, units(settings)));
    Targets candidates = testimony.firstTargets();
    Pilot pilot = Pilot.choose(training, candidates, scalings, run);
    Training.View view = training.view(pilot.scaling());
    Rows rows = view.training().rows();
    // A given network has learnt the candidates already.
    Settings first = given.isEmpty() ? settings : settings.withHiddenUnits(0);
    List<Member> members =
        members(view.training(), candidates, pilot::kernel, Map.of(), holdout, first, run);
    members.addAll(given);
    int[] heldOut = holdout.rows();
    Testimony judged =
        heldOut.length == rows.count() ? testimony : training.select(heldOut).testimony();
    Judgement judgement =
        Judgement.of(Blending.heldOutScores(members), rows.select(heldOut), judged, run);
    Targets posterior = judgement.targets();
    double falseShare = 1 - judgement.posterior().mean();
    boolean noisy = given.isEmpty() && falseShare > FALSE_SHARE_TO_RETRAIN;
    boolean again = heldOut.length == rows.count() && (noisy || testimony.goesBeyondTags());
    if (again) {
      // Checks may show a member what the candidates hid. Without them, it has had its chance.
      Map<String, Member> idle =
          testimony.goesBeyondTags() ? Map.of() : Blending.idle(members, candidates);
      members.clear();
      Supplier<KernelChoice> kernel = () -> pilot.kernelFor(training, posterior, run);
      members.addAll(members(view.training(), posterior, kernel, idle, holdout, settings, run));
      members.addAll(given);
    }
    Fit fit = Blending.fit(members, posterior, run.threads());
    return new Judged(
        fit.withScorer(new ScaledScorer(view.scaler(), fit.scorer()))
            .withChoice("scaling", pilot.scaling().name().toLowerCase(Locale.ROOT))
            .withChoice("false_share", falseShare)
            .withChoice("members_learnt", again ? "judged tags" : "candidates"),
        judgement);
  }

  private static int units(Settings settings) {
    return settings.hiddenUnits().orElse(DEFAULT_UNITS);
  }

  private static List<Member> members(
      Training scaled,
      Targets targets,
      Supplier<KernelChoice> kernel,
      Map<String, Member> kept,
      Holdout holdout,
      Settings settings,
      Run run) {
    List<Member> members = new ArrayList<>();
    members.add(
        Objects.requireNonNullElseGet(
            kept.get(KernelMember.NAME),
            () -> KernelMember.fit(scaled, targets, holdout, kernel.get(), run)));
    if (units(settings) > 0) {
      members.add(
          Objects.requireNonNullElseGet(
              kept.get(NetworkMember.NAME),
              () -> network(scaled, targets, holdout, settings, run)));
    }
    return members;
  }

  /**
   * The network leaves the texts' spelling to the kernel. It leaves their words too where those far
   * outnumber the values of the sentence vectors and the kernel sees every row: they would multiply
   * its size and time for no gain.
   */
  private static Member network(
      Training scaled, Targets targets, Holdout holdout, Settings settings, Run run) {
    ColumnRoles.TextColumns text = scaled.roles().text();
    Rows rows = scaled.rows();
    int vectors = rows.columns() - text.vectors();
    boolean words =
        vectors == 0
            || text.spelling() - text.words() <= MOST_WORDS_PER_VALUE * vectors
            || rows.count() > KernelMember.MOST_LANDMARKS;
    int from = words ? text.spelling() : text.words();
    Member member =
        new NetworkMember(
                rows.without(from, text.vectors()), targets, holdout, units(settings), run)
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
