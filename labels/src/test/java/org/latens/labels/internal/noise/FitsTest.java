package org.latens.labels.internal.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.latens.core.Run;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Tags;

class FitsTest {
  private static final Run RUN = Run.defaults().withThreads(1);

  @Test
  void theAnnotatorsGradientMatchesFiniteDifferences() {
    Rng rng = Rng.of(1, "votes");
    List<List<Votes.Rating>> byRow = new ArrayList<>();
    float[][] estimates = new float[20][];
    for (int row = 0; row < estimates.length; row++) {
      estimates[row] = new float[] {(float) rng.nextDouble(), (float) rng.nextDouble()};
      byRow.add(
          IntStream.range(0, row % 4)
              .mapToObj(
                  who ->
                      new Votes.Rating(
                          who, IntStream.range(0, 2).filter(k -> rng.nextDouble() < 0.4).toArray()))
              .toList());
    }
    AnnotatorModel model =
        new AnnotatorModel(
            new Votes(List.of("x", "y", "z"), byRow), estimates, new double[] {0.3, 0.5}, RUN);
    Gradients.check(model::loss, Gradients.near(model.start()));
  }

  @Test
  void theSingleTagGradientMatchesFiniteDifferences() {
    float[][] estimates = {
      {0.7f, 0.2f, 0.1f}, {0.1f, 0.9f, -0.1f}, {0.3f, 0.3f, 0.4f}, {1.1f, 0, 0}
    };
    Tags tags = Tags.unchecked(3, new int[][] {{0}, {2}, {1}, {0}});
    Gradients.check(new SingleTagModel(tags, estimates, 1)::loss, new double[] {-1, 1.3, 0.8, 0.4});
  }

  @Test
  void profilesKeepTheCentredDotProductsOfRowsThatHaveFewColumns() {
    float[][] values = {{1, 0, 2}, {0, 3, 1}, {4, 1, 1}, {2, 2, 0}, {3, 4, 6}};
    double[] mean = {2, 2, 2};
    double variance = (10 + 10 + 22) / 5.0;

    FloatBlock profiles = Profiles.of(List.of(new Profiles.View(Rows.dense(3, values), 1)), RUN);

    for (int i = 0; i < values.length; i++) {
      for (int j = 0; j < values.length; j++) {
        double difference = 0;
        for (int k = 0; k < 3; k++) {
          difference += profiles.get(i, k) * profiles.get(j, k);
          difference -= (values[i][k] - mean[k]) * (values[j][k] - mean[k]) / variance;
        }
        assertThat(difference).isCloseTo(0, within(1e-2));
      }
    }
  }

  @Test
  void aVerdictGainsWhatConditioningTheWholeCovarianceDoes() {
    Rng rng = Rng.of(1, "root");
    double[] doubts = {0.4, 0.1, 0.25, 0.3, 0.2};
    double[][] root = new double[3][doubts.length];
    double[][] whole = new double[doubts.length][doubts.length];
    for (double[] line : root) {
      Arrays.setAll(line, i -> rng.nextGaussian());
      addOuter(whole, 1, line);
    }
    TagCovariance covariance = new TagCovariance(root, doubts);

    for (int tag : new int[] {3, 0, 4, 1, 2}) {
      double gain = covariance.gain(tag);
      double before = IntStream.range(0, 5).mapToDouble(i -> doubts[i] * whole[i][i]).sum();
      addOuter(whole, -1 / (whole[tag][tag] + 1 / doubts[tag]), whole[tag].clone());
      double after = IntStream.range(0, 5).mapToDouble(i -> doubts[i] * whole[i][i]).sum();
      assertThat(gain).isCloseTo(before - after, within(1e-12));
      covariance.measure(tag);
    }
  }

  private static void addOuter(double[][] matrix, double scale, double[] x) {
    for (int i = 0; i < x.length; i++) {
      for (int j = 0; j < x.length; j++) {
        matrix[i][j] += scale * x[i] * x[j];
      }
    }
  }

  @Test
  void atEachEndOfWilsonsIntervalTheScoreTestIsJustSignificant() {
    Interval interval = Interval.wilson(0.3, 40);
    for (double end : List.of(interval.low(), interval.high())) {
      assertThat(Math.abs(end - 0.3) / Math.sqrt(end * (1 - end) / 40))
          .isCloseTo(1.96, within(1e-9));
    }
  }
}
