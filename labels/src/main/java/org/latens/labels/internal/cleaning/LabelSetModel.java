package org.latens.labels.internal.cleaning;

import java.util.Arrays;
import java.util.List;
import org.latens.core.Run;
import org.latens.core.internal.Parallel;

/**
 * Learns how a data set's false tags arise, from its candidate sets and any verdicts, and gives the
 * odds that each tag is true. {@link SetLikelihood} states the model.
 */
public final class LabelSetModel {
  private static final int PARTS = 8;
  private static final int ITERATIONS = 150;
  private static final double TOLERANCE = 0.03;

  private final Clues clues;
  private final Tags tags;
  private final int threads;
  private final int mostCandidates;
  private final Prior prior = new Prior();
  private final TagTerms tagTerms;
  private final CountTerms countTerms;
  private final List<Slot> slots;
  private final double slotWeight;
  private final int[] checkedRows;
  private final List<float[][]> checkedClues;

  LabelSetModel(Tags tags, float[][] estimates, Run run) {
    this.tags = tags;
    threads = run.threads();
    mostCandidates = tags.mostCandidates();
    clues = new Clues(tags, estimates, threads);
    double share = Slot.affordableShare(tags);
    slots = Slot.sample(clues, share, run.seed(), threads);
    slotWeight = Math.min(1, Knob.of("neff", 1e9) / slots.size());
    tagTerms = new TagTerms(prior, clues, share * slotWeight);
    countTerms = new CountTerms(prior, tags, share * slotWeight);
    checkedRows = tags.checkedRows();
    checkedClues = Arrays.stream(checkedRows).mapToObj(clues::ofCandidates).toList();
  }

  /**
   * The log odds that each candidate is true, given all but its own verdict.
   *
   * @param estimates for every row and label, a held-out estimate of the probability that the label
   *     is a candidate
   */
  public static double[][] logOdds(Tags tags, float[][] estimates, Run run) {
    LabelSetModel model = new LabelSetModel(tags, estimates, run);
    double[] p = model.prior.mode(model::loss, (int) Knob.of("it", ITERATIONS), TOLERANCE);
    if (Knob.of("v", 0) > 0) {
      int q = tags.labels();
      StringBuilder b =
          new StringBuilder(
              String.format(
                  "%n      evals %d loss %.1f ", model.evals, model.loss(p, new double[p.length])));
      for (int i = 0; i < 3 * q + 8 + 14; i++)
        if (i < 4 || (i >= 4 + 2 * q && i < 8 + 2 * q) || i >= 8 + 3 * q)
          b.append(
              String.format(
                  i == 4 + 2 * q || i == 8 + 3 * q || i == 14 + 3 * q || i == 20 + 3 * q
                      ? " | %.2f"
                      : " %.2f",
                  p[i]));
      System.out.print(b);
    }
    model.clues.gam = Knob.of("gam2", 0.6);
    model.clues.cen = Knob.of("cen2", model.clues.cen);
    return model.logOdds(p);
  }

  int evals;

  double[] start() {
    return prior.means();
  }

  double loss(double[] parameters, double[] gradient) {
    evals++;
    double[] losses = new double[PARTS + 1];
    List<double[]> gradients =
        Parallel.map(
            threads,
            PARTS + 1,
            part -> {
              SetLikelihood likelihood = likelihood(parameters);
              losses[part] = part < PARTS ? slotLoss(likelihood, part) : verdictLoss(likelihood);
              return likelihood.gradient();
            });
    Arrays.fill(gradient, 0);
    double loss = 0;
    for (int part = 0; part <= PARTS; part++) {
      double weight = part < PARTS ? slotWeight : 1;
      loss += weight * losses[part];
      for (int i = 0; i < gradient.length; i++) {
        gradient[i] += weight * gradients.get(part)[i];
      }
    }
    return loss;
  }

  double[][] logOdds(double[] parameters) {
    double[][] logOdds = new double[tags.rows()][];
    Parallel.forEach(
        threads,
        PARTS,
        part -> {
          SetLikelihood likelihood = likelihood(parameters);
          for (int row = part; row < logOdds.length; row += PARTS) {
            logOdds[row] =
                likelihood.logOdds(
                    tags.candidates(row), clues.ofCandidates(row), tags.verdicts(row));
          }
        });
    return logOdds;
  }

  SetLikelihood likelihood(double[] parameters) {
    return new SetLikelihood(tagTerms, countTerms, parameters, tags.labels(), mostCandidates);
  }

  private double slotLoss(SetLikelihood likelihood, int part) {
    double loss = 0;
    for (int i = part * slots.size() / PARTS; i < (part + 1) * slots.size() / PARTS; i++) {
      loss += likelihood.slotLoss(slots.get(i));
    }
    return loss;
  }

  private double verdictLoss(SetLikelihood likelihood) {
    double loss = 0;
    for (int i = 0; i < checkedRows.length; i++) {
      int row = checkedRows[i];
      loss += likelihood.verdictLoss(tags.candidates(row), checkedClues.get(i), tags.verdicts(row));
    }
    return loss;
  }
}
