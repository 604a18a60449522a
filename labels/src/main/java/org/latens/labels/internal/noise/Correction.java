package org.latens.labels.internal.noise;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.Run;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Odds;
import org.latens.labels.internal.data.Tags;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.noise.TagCovariance.Site;

/**
 * Learns from verdicts where the label-set model errs, which is how false tags that imitate true
 * ones are found. The log odds are first recalibrated as a whole; then each label gets a Gaussian
 * process over rows, whose variances are chosen by the probability of the verdicts.
 */
final class Correction {
  private static final int MOST_ROWS = 2000;
  private static final int MOST_TAGS_PER_LABEL = 800;
  private static final int MOST_TAGS_TO_CHOOSE_BY = 250;
  private static final int ROWS_AT_ONCE = 512;
  private static final int MOST_MOVES = 4;
  private static final double MOVE = 3;

  /** The prior deviation of a variance's logarithm. */
  private static final double LOG_DEVIATION = 2;

  private final Tags tags;
  private final int threads;
  private final int[] checkedRows;
  private final double[][] logOdds;
  private final Likeness.To toChecked;
  private final List<FloatBlock> amongChecked;
  private final List<List<Site>> checked;
  private final TagCovariance covariance;
  private final List<Laplace> processes;

  Correction(Tags tags, double[][] modelLogOdds, Likeness likeness, Run run) {
    this.tags = tags;
    threads = run.threads();
    int[] all = tags.checkedRows();
    Rng.of(run.seed(), "checked rows").shuffle(all);
    checkedRows = Arrays.copyOf(all, Math.min(MOST_ROWS, all.length));
    logOdds = all.length == 0 ? modelLogOdds : recalibrated(modelLogOdds, all);
    toChecked = likeness.new To(checkedRows);
    amongChecked = toChecked.of(checkedRows);
    checked =
        TagCovariance.sites(tags, logOdds, checkedRows, true).stream()
            .map(sites -> sites.subList(0, Math.min(MOST_TAGS_PER_LABEL, sites.size())))
            .toList();
    covariance = chooseCovariance();
    processes = fit(covariance, MOST_TAGS_PER_LABEL);
  }

  /** The probability that each tag is true: 0 or 1 if it has a verdict. */
  Targets posterior() {
    float[][] probabilities = new float[tags.rows()][];
    Parallel.forEach(
        threads,
        (tags.rows() + ROWS_AT_ONCE - 1) / ROWS_AT_ONCE,
        task -> {
          int end = Math.min(tags.rows(), (task + 1) * ROWS_AT_ONCE);
          judge(IntStream.range(task * ROWS_AT_ONCE, end).toArray(), probabilities);
        });
    return new Targets(tags, probabilities);
  }

  /** The unchecked tags of some rows, by label. */
  List<List<Site>> unchecked(int[] rows) {
    return TagCovariance.sites(tags, logOdds, rows, false);
  }

  /** For each label, the covariance that the verdicts leave among such tags of these rows. */
  List<double[][]> remainingCovariances(int[] rows, Likeness likeness) {
    List<FloatBlock> among = likeness.new To(rows).of(rows);
    List<FloatBlock> toVerdicts = toChecked.of(rows);
    List<List<Site>> sites = unchecked(rows);
    return Parallel.map(
        threads,
        tags.labels(),
        label -> {
          double[][] remaining = covariance.among(sites.get(label), among);
          List<double[]> explained =
              sites.get(label).stream()
                  .map(site -> covariance.between(site, checked.get(label), toVerdicts))
                  .map(processes.get(label)::explained)
                  .toList();
          for (int i = 0; i < remaining.length; i++) {
            for (int j = 0; j <= i; j++) {
              remaining[i][j] -= Laplace.dot(explained.get(i), explained.get(j));
              remaining[j][i] = remaining[i][j];
            }
          }
          return remaining;
        });
  }

  private void judge(int[] rows, float[][] probabilities) {
    for (int row : rows) {
      byte[] verdicts = tags.verdicts(row);
      probabilities[row] = new float[verdicts.length];
      for (int tag = 0; tag < verdicts.length; tag++) {
        probabilities[row][tag] = verdicts[tag] == Tags.YES ? 1 : 0;
      }
    }
    List<FloatBlock> likeness = toChecked.of(rows);
    List<List<Site>> sites = unchecked(rows);
    for (int label = 0; label < tags.labels(); label++) {
      for (Site site : sites.get(label)) {
        double[] covariances = covariance.between(site, checked.get(label), likeness);
        double logit = site.logOdds() + processes.get(label).mean(covariances);
        probabilities[rows[site.place()]][site.tag()] = (float) Odds.sigmoid(logit);
      }
    }
  }

  /** a + b t, by logistic regression of the verdicts on the log odds t. */
  private double[][] recalibrated(double[][] raw, int[] rows) {
    Prior prior = new Prior();
    prior.add(0, 1, rows.length / 4.0);
    prior.add(1, 0.3, rows.length);
    double[] line =
        prior.mode(
            (point, gradient) -> {
              Arrays.fill(gradient, 0);
              double loss = 0;
              for (int row : rows) {
                for (int tag = 0; tag < raw[row].length; tag++) {
                  int sign = tags.verdicts(row)[tag];
                  double margin = sign * (point[0] + point[1] * raw[row][tag]);
                  loss += Math.abs(sign) * Odds.softplus(-margin);
                  gradient[0] -= sign * Odds.sigmoid(-margin);
                  gradient[1] -= sign * Odds.sigmoid(-margin) * raw[row][tag];
                }
              }
              return loss;
            },
            50,
            1e-6);
    return Arrays.stream(raw)
        .map(row -> Arrays.stream(row).map(t -> line[0] + line[1] * t).toArray())
        .toArray(double[][]::new);
  }

  /** Moves each variance up or down for as long as that helps. */
  private TagCovariance chooseCovariance() {
    TagCovariance best = TagCovariance.INITIAL;
    double bestScore = score(best);
    for (int term = 0; term < TagCovariance.TERMS; term++) {
      TagCovariance start = best;
      for (double factor : new double[] {MOVE, 1 / MOVE}) {
        TagCovariance trial = start;
        for (int move = 0; move < MOST_MOVES; move++) {
          trial = trial.times(term, factor);
          double score = score(trial);
          if (!(score > bestScore)) {
            break;
          }
          best = trial;
          bestScore = score;
        }
      }
    }
    return best;
  }

  private double score(TagCovariance trial) {
    double score = -trial.departure() / (2 * LOG_DEVIATION * LOG_DEVIATION);
    for (Laplace process : fit(trial, MOST_TAGS_TO_CHOOSE_BY)) {
      score += process.evidence();
    }
    return score;
  }

  private List<Laplace> fit(TagCovariance prior, int mostTags) {
    return Parallel.map(
        threads,
        tags.labels(),
        label -> {
          List<Site> sites = checked.get(label).stream().limit(mostTags).toList();
          boolean[] answers = new boolean[sites.size()];
          for (int i = 0; i < answers.length; i++) {
            Site site = sites.get(i);
            answers[i] = tags.verdicts(checkedRows[site.place()])[site.tag()] == Tags.YES;
          }
          double[] offsets = sites.stream().mapToDouble(Site::logOdds).toArray();
          return new Laplace(prior.among(sites, amongChecked), offsets, answers);
        });
  }
}
