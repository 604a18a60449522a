package org.latens.labels.internal.auto;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.latens.core.Run;
import org.latens.core.internal.Memory;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.Scaling;
import org.latens.labels.internal.Curve;
import org.latens.labels.internal.Fit;
import org.latens.labels.internal.Rows;
import org.latens.labels.internal.Scorer;
import org.latens.labels.internal.Settings;
import org.latens.labels.internal.Thresholds;
import org.latens.labels.internal.Training;
import org.latens.labels.internal.cleaning.*;

/**
 * The default learner. Its members learn the candidates, their held-out scores judge each tag, and
 * the members then learn those judgements and are blended into probabilities of the true labels.
 */
public final class Auto implements JudgingMethod {
  static final int DEFAULT_UNITS = 128;
  private static final int PILOT_ROWS = 1024;
  private static final double MOST_THRESHOLD_CELLS = 4e6;

  /** The share of the loss that another scaling must save to replace the usual one. */
  private static final double SCALING_MARGIN = 0.005;

  /** The rows under the chosen scaling, and the kernel that suits them. */
  private record Pilot(Scaling scaling, KernelChoice kernel) {}

  @Override
  public String name() {
    return "auto";
  }

  @Override
  public Scaling scaling() {
    return Scaling.NONE;
  }

  @Override
  public Fit fit(Training training, Settings settings, Run run) {
    // Verdicts change the targets of every row, so every row must then be judged.
    Holdout holdout =
        training.verified().count() > 0
            ? Holdout.everyRow(training.count(), run.seed())
            : Holdout.enoughRows(training.count(), run.seed());
    // A scaling that the user set has been applied already.
    return fit(
            training,
            settings.scaling().map(set -> List.of(Scaling.NONE)).orElse(scalings(training)),
            holdout,
            List.of(),
            settings,
            run)
        .fit();
  }

  @Override
  public Judged fitAndJudge(Training unscaled, Settings settings, Run run) {
    Holdout holdout = Holdout.everyRow(unscaled.count(), run.seed());
    List<Scaling> scalings = settings.scaling().map(List::of).orElse(scalings(unscaled));
    return fit(unscaled, scalings, holdout, List.of(), settings, run);
  }

  /** The scaling that a fit to these rows would choose. */
  public static Scaling chooseScaling(Training unscaled, Run run) {
    return pilot(unscaled, Targets.candidates(Tags.of(unscaled)), scalings(unscaled), run)
        .scaling();
  }

  /**
   * A fit to a scaled sample, with one more member: a network that a cluster trained on the
   * candidates of all rows. {@code heldOut} has its out-of-fold scores for the sample.
   */
  public static Fit fitSample(
      Training scaled, Scorer network, float[][] heldOut, Settings settings, Run run) {
    Holdout holdout = Holdout.everyRow(scaled.count(), run.seed());
    List<Member> given =
        List.of(new Member("cluster_network", network, heldOut, Map.of(), List.of()));
    return fit(scaled, List.of(Scaling.NONE), holdout, given, settings, run).fit();
  }

  /** Judges some scaled rows by the kernel member, and by such a network's out-of-fold scores. */
  public static Judgement judgeSample(Training scaled, float[][] heldOut, Run run) {
    Tags tags = Tags.of(scaled);
    Targets candidates = Targets.candidates(tags);
    KernelChoice kernel = pilot(scaled, candidates, List.of(Scaling.NONE), run).kernel();
    Holdout holdout = Holdout.everyRow(scaled.count(), run.seed());
    Member member = KernelMember.fit(scaled.rows(), candidates, holdout, kernel, run);
    return new Judgement(List.of(member.heldOut, heldOut), tags, scaled.rows(), run);
  }

  /** The usual scaling first. */
  private static List<Scaling> scalings(Training training) {
    Rows rows = training.rows();
    return 4 * nonZeros(rows) < (double) rows.count() * rows.columns()
        ? List.of(Scaling.UNIT_LENGTH, Scaling.STANDARD)
        : List.of(Scaling.STANDARD, Scaling.UNIT_LENGTH);
  }

  private static long nonZeros(Rows rows) {
    long count = 0;
    for (int row = 0; row < rows.count(); row++) {
      for (float value : rows.values(row)) {
        count += value != 0 ? 1 : 0;
      }
    }
    return count;
  }

  private static Judged fit(
      Training training,
      List<Scaling> scalings,
      Holdout holdout,
      List<Member> given,
      Settings settings,
      Run run) {
    int units = settings.hiddenUnits().orElse(DEFAULT_UNITS);
    Memory.require("the learner auto", bytesNeeded(training, holdout, units));
    Tags tags = Tags.of(training);
    Targets candidates = Targets.candidates(tags);
    Pilot pilot = pilot(training, candidates, scalings, run);
    Training.View view = training.view(pilot.scaling());
    Rows rows = view.training().rows();
    // A given network has learnt the candidates already.
    Settings first = given.isEmpty() ? settings : settings.withHiddenUnits(0);
    List<Member> members = members(rows, candidates, pilot.kernel(), holdout, first, run);
    members.addAll(given);
    Judgement judgement =
        new Judgement(
            heldOutScores(members),
            tags.selectRows(holdout.rows()),
            rows.select(holdout.rows()),
            run);
    Targets posterior = judgement.posterior();
    if (holdout.rows().length == rows.count()
        && (training.verified().count() > 0 || posterior.mean() < Knob.of("r2", 0.85))) {
      KernelChoice kernel = pilot(training, posterior, List.of(pilot.scaling()), run).kernel();
      members = members(rows, posterior, kernel, holdout, settings, run);
      members.addAll(given);
    }
    Fit fit = blend(members, posterior, run);
    return new Judged(
        fit.withScorer(view.scaler().before(fit.scorer()))
            .withChoice("scaling", pilot.scaling().name().toLowerCase(java.util.Locale.ROOT)),
        judgement);
  }

  private static Pilot pilot(Training training, Targets targets, List<Scaling> scalings, Run run) {
    int[] sample = KernelMember.sample(training.rows(), PILOT_ROWS, run.seed());
    Training few = training.select(sample);
    List<Pilot> pilots = new ArrayList<>();
    for (Scaling scaling : scalings) {
      Rows rows = few.view(scaling).training().rows();
      KernelChoice kernel = KernelChoice.search(rows, targets.selectRows(sample), run.threads());
      if (pilots.isEmpty()
          || kernel.loss() < (1 - SCALING_MARGIN) * pilots.get(0).kernel().loss()) {
        pilots.add(0, new Pilot(scaling, kernel));
      }
    }
    return pilots.get(0);
  }

  private static List<Member> members(
      Rows rows,
      Targets targets,
      KernelChoice kernel,
      Holdout holdout,
      Settings settings,
      Run run) {
    List<Member> members = new ArrayList<>();
    members.add(KernelMember.fit(rows, targets, holdout, kernel, run));
    int units = settings.hiddenUnits().orElse(DEFAULT_UNITS);
    if (units > 0) {
      members.add(
          new NetworkMember(rows, targets, holdout, units, run).fit(settings.epochs(), run));
    }
    return members;
  }

  private static List<float[][]> heldOutScores(List<Member> members) {
    return members.stream().map(member -> member.heldOut).toList();
  }

  private static Fit blend(List<Member> members, Targets posterior, Run run) {
    BlendFit blending = new BlendFit(heldOutScores(members), posterior, run.threads());
    Blend blend = blending.blend();
    Fit fit =
        Fit.of(new BlendScorer(members.stream().map(member -> member.scorer).toList(), blend))
            .withThresholds(thresholds(blending, blend, posterior));
    for (int i = 0; i < members.size(); i++) {
      Member member = members.get(i);
      java.util.Map<String, Object> choices = new java.util.TreeMap<>(member.choices);
      choices.put("share", blend.estimates().shares[i]);
      fit = fit.withChoice(member.name, choices);
      for (Curve curve : member.curves) {
        fit = fit.withCurve(curve);
      }
    }
    return fit;
  }

  private static double[] thresholds(BlendFit blending, Blend blend, Targets posterior) {
    int labels = posterior.labels();
    int count = (int) Math.min(posterior.rows(), Math.max(1000, MOST_THRESHOLD_CELLS / labels));
    FloatBlock scores = FloatBlock.zeros(count, labels);
    FloatBlock truth = FloatBlock.zeros(count, labels);
    for (int i = 0; i < count; i++) {
      int row = (int) ((long) i * posterior.rows() / count);
      System.arraycopy(blending.heldOut(blend, row), 0, scores.data(), i * labels, labels);
      posterior.addTo(row, 1, truth.data(), i * labels);
    }
    return Thresholds.tune(scores, truth);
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
