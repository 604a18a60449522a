package org.latens.labels.internal.job;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.internal.Memory;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Holdout;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.features.Scale;
import org.latens.labels.internal.methods.JudgingMethod;
import org.latens.labels.internal.methods.Settings;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.model.Fit;
import org.latens.labels.internal.noise.Judgement;
import org.latens.labels.internal.noise.Testimony;

/** Judges tags with any method, by training it once more for each fold. */
public final class CrossFitting {
  private static final String STAGE = "scoring held-out folds";

  private CrossFitting() {}

  public static JudgingMethod.Judged fitAndJudge(
      Training training, Testimony testimony, Settings settings, Run run) {
    Memory.require(
        "cleaning", 3 * training.rows().bytes() + 12.0 * training.count() * training.labels());
    Fit fit = Fitting.fit(settings, training, run);
    float[][] scores =
        fit.outOfFold()
            .map(CrossFitting::rows)
            .orElseGet(() -> crossFit(training, withChoices(settings, fit), run));
    Rows scaled = training.view(Scale.STANDARD).training().rows();
    return new JudgingMethod.Judged(
        fit, Judgement.of(List.<float[][]>of(scores), scaled, testimony, run));
  }

  private static float[][] rows(FloatBlock block) {
    float[][] rows = new float[block.rows()][];
    Arrays.setAll(rows, row -> Holdout.row(block, row));
    return rows;
  }

  private static float[][] crossFit(Training training, Settings settings, Run run) {
    Holdout holdout = Holdout.everyRow(training.groups(), run.seed());
    List<FloatBlock> scores = new ArrayList<>();
    for (int fold = 0; fold < holdout.folds(); fold++) {
      run.monitor().progress(STAGE, fold, holdout.folds());
      Training others = training.select(holdout.training(fold));
      Fit without = Fitting.fit(settings, others, run.withMonitor(Monitor.SILENT));
      Rows heldOut = training.rows().select(holdout.heldOut(fold));
      scores.add(without.scorer().score(heldOut, run.threads()));
    }
    run.monitor().progress(STAGE, holdout.folds(), holdout.folds());
    return holdout.gather(scores);
  }

  /** The folds take over the parameters that the full fit chose, and skip their search. */
  private static Settings withChoices(Settings settings, Fit fit) {
    Settings fixed = settings;
    for (String name : Methods.named(settings.method()).parameters()) {
      if (settings.parameter(name).isEmpty() && fit.choices().get(name) instanceof Number value) {
        fixed = fixed.withParameter(name, value.doubleValue());
      }
    }
    return fixed;
  }
}
