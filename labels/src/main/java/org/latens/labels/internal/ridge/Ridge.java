package org.latens.labels.internal.ridge;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.latens.core.Run;
import org.latens.core.internal.Memory;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.Blocks;
import org.latens.labels.internal.Curve;
import org.latens.labels.internal.Fit;
import org.latens.labels.internal.LinearScorer;
import org.latens.labels.internal.Method;
import org.latens.labels.internal.Settings;
import org.latens.labels.internal.Thresholds;
import org.latens.labels.internal.Training;

/**
 * Minimises |S - X W - b|^2 + lambda |W|^2 over the candidates S, with lambda chosen by the squared
 * error on held-out rows.
 */
public final class Ridge implements Method {
  /** The path halves lambda at each step, from this multiple of a row's mean squared length. */
  private static final double FIRST_LAMBDA = 256;

  private static final int MOST_STEPS = 22;
  private static final int LEAST_STEPS = 8;
  private static final int PATIENCE = 2;
  private static final double LEAST_GAIN = 1e-4;
  private static final double SEARCH_TOLERANCE = 5e-3;
  private static final double FINAL_TOLERANCE = 1e-4;

  private record Trial(double lambda, double error, LinearScorer scorer) {}

  @Override
  public String name() {
    return "ridge";
  }

  @Override
  public List<String> parameters() {
    return List.of("lambda");
  }

  @Override
  public Fit fit(Training training, Settings settings, Run run) {
    double weights = (double) training.rows().columns() * training.labels();
    Memory.require("ridge", 3 * training.rows().bytes() + 40 * weights);
    Training.Split split = training.split(run.seed());
    List<Double> lambdas = new ArrayList<>();
    List<Double> errors = new ArrayList<>();
    Trial best = search(split, settings.parameter("lambda"), lambdas, errors, run);

    NormalEquations all =
        new NormalEquations(training.rows(), training.candidates(), run.threads());
    FloatBlock solution = Blocks.copy(best.scorer().weights());
    double gap = ConjugateGradients.solve(all, best.lambda(), solution, FINAL_TOLERANCE);
    if (gap > SEARCH_TOLERANCE) {
      run.monitor()
          .notice(
              "ridge did not converge: its residual is %s of the first; raise lambda, or scale the"
                      .formatted((float) gap)
                  + " features");
    }
    FloatBlock heldOut = best.scorer().score(split.heldOut().rows(), run.threads());
    return Fit.of(all.scorer(solution))
        .withThresholds(Thresholds.tune(heldOut, split.heldOut().labels()))
        .withChoice("lambda", best.lambda())
        .withCurve(Curve.of("held-out squared error", "lambda", lambdas, errors));
  }

  /** Walks down the path, each solution starting from the last, and notes each step's error. */
  private static Trial search(
      Training.Split split,
      OptionalDouble fixed,
      List<Double> lambdas,
      List<Double> errors,
      Run run) {
    Training fit = split.fit();
    NormalEquations equations = new NormalEquations(fit.rows(), fit.candidates(), run.threads());
    FloatBlock targets = Blocks.indicators(split.heldOut().labels());
    FloatBlock weights = FloatBlock.zeros(fit.rows().columns(), fit.labels());
    double lambda = fixed.orElse(FIRST_LAMBDA * equations.meanSquaredLength());
    Trial best = new Trial(lambda, Double.POSITIVE_INFINITY, equations.scorer(weights));
    int steps = fixed.isPresent() ? 1 : MOST_STEPS;
    for (int step = 0, idle = 0; step < steps && (step < LEAST_STEPS || idle < PATIENCE); step++) {
      ConjugateGradients.solve(equations, lambda, weights, SEARCH_TOLERANCE);
      LinearScorer scorer = equations.scorer(Blocks.copy(weights));
      double error = squaredError(scorer.margins(split.heldOut().rows(), run.threads()), targets);
      idle = error < best.error() * (1 - LEAST_GAIN) ? 0 : idle + 1;
      if (error < best.error()) {
        best = new Trial(lambda, error, scorer);
      }
      lambdas.add(lambda);
      errors.add(error);
      run.monitor().progress("ridge", step, steps);
      lambda /= 2;
    }
    run.monitor().progress("ridge", steps, steps);
    return best;
  }

  private static double squaredError(FloatBlock margins, FloatBlock targets) {
    double sum = 0;
    for (int i = 0; i < targets.data().length; i++) {
      double error = margins.data()[i] - targets.data()[i];
      sum += error * error;
    }
    return sum / targets.data().length;
  }
}
