package org.latens.labels.internal.methods.ridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.Learner;
import org.latens.labels.Planted;
import org.latens.labels.Tagger;
import org.latens.labels.TrainingCurve;
import org.latens.labels.internal.job.Fitting;
import org.latens.labels.internal.methods.Settings;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.model.LinearScorer;

class RidgeTest {
  /** At the minimum the residuals sum to zero, and X' residuals = lambda W. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theSolutionMeetsItsOptimalityConditions(boolean sparse) {
    TaggedData data = (sparse ? Planted.sparse(900, 1) : Planted.dense(900, 1)).data();
    Run run = Run.defaults();
    Training training =
        Fitting.encode(
                Settings.of("ridge"), data, IntStream.range(0, data.rows()).toArray(), null, run)
            .training();
    assertThat(training.rows().isSparse()).isEqualTo(sparse);
    Settings settings = Settings.of("ridge").withParameter("lambda", 30);
    LinearScorer fit = (LinearScorer) new Ridge().fit(training, settings, run).scorer();
    FloatBlock margins = fit.margins(training.rows(), 1);
    Matrix x = data.features().numeric();
    for (int label = 0; label < training.labels(); label++) {
      double sum = 0;
      double[] products = new double[x.columns()];
      for (int row = 0; row < data.rows(); row++) {
        double residual =
            (data.candidates().contains(row, label) ? 1 : 0) - margins.get(row, label);
        sum += residual;
        x.forEachNonZero(row, (j, value) -> products[j] += value * residual);
      }
      assertThat(sum).isCloseTo(0, within(1e-3));
      for (int j = 0; j < products.length; j++) {
        assertThat(products[j]).isCloseTo(30 * fit.weights().get(j, label), within(0.05));
      }
    }
  }

  @Test
  void wideSparseDataGetsALambdaInsideThePath() {
    Rng rng = Rng.of(1, "wide");
    int[][] indices = new int[1500][];
    double[][] values = new double[indices.length][];
    int[][] sets = new int[indices.length][];
    for (int row = 0; row < indices.length; row++) {
      int topic = rng.nextInt(2);
      indices[row] = new int[] {100 * topic + rng.nextInt(100), 200 + rng.nextInt(49_800)};
      values[row] = new double[] {1, 1};
      sets[row] = new int[] {rng.nextInt(4) == 0 ? 1 - topic : topic};
    }
    Features features = Features.of(Matrix.sparse(50_000, indices, values));
    Tagger tagger =
        Learner.named("ridge")
            .fit(TaggedData.of(features, LabelSets.ofIndices(List.of("a", "b"), sets)));
    TrainingCurve path = tagger.curves().get(0);
    double[] errors = path.values();
    int best = Arrays.stream(path.steps()).boxed().toList().indexOf(tagger.choices().get("lambda"));
    assertThat(best).isStrictlyBetween(0, errors.length - 1);
    assertThat(errors[best]).isEqualTo(Arrays.stream(errors).min().orElseThrow()).isLessThan(0.23);
  }
}
