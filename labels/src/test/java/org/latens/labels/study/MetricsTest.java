package org.latens.labels.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.internal.Rng;

final class MetricsTest {
  private static final Metrics SKLEARN = Metrics.defaults().withConvention(Convention.SKLEARN);

  private static Evaluation evaluate(Metrics metrics, String scores, String truth)
      throws IOException {
    return metrics.evaluate(
        Matrix.of(Cases.numbers("metrics-ties/" + scores, 0)),
        Cases.labels("metrics-ties/" + truth, 0));
  }

  private static void expect(Evaluation result, Metric metric, double value) {
    assertThat(result.get(metric)).as(metric.key()).isCloseTo(value, within(1e-6));
  }

  @ParameterizedTest
  @ValueSource(strings = {"truth.csv", "truth_pm1.csv"})
  void followsThePaperByDefault(String truth) throws IOException {
    Evaluation result = evaluate(Metrics.defaults(), "scores.csv", truth);
    expect(result, Metric.COVERAGE, 0.406250);
    expect(result, Metric.ONE_ERROR, 0.625);
    expect(result, Metric.RANKING_LOSS, 0.444444);
    expect(result, Metric.AVERAGE_PRECISION, 0.654762);
    expect(result, Metric.HAMMING_LOSS, 0.375);
    assertThat(result.rowsLeftOut(Metric.RANKING_LOSS)).isEqualTo(2);
    assertThat(result.rowsLeftOut(Metric.AVERAGE_PRECISION)).isEqualTo(1);
    assertThat(result.rowsLeftOut(Metric.COVERAGE)).isZero();
    assertThat(result.noLabelHammingLoss()).isEqualTo(13.0 / 32);
    assertThat(result.summary()).containsEntry("convention", "paper").containsKey("rows_left_out");
  }

  @Test
  void matchesScikitLearn() throws IOException {
    Evaluation result = evaluate(SKLEARN, "scores.csv", "truth.csv");
    expect(result, Metric.RANKING_LOSS, 0.333333);
    expect(result, Metric.COVERAGE, 2.625);
    expect(result, Metric.AVERAGE_PRECISION, 0.697917);
    expect(result, Metric.HAMMING_LOSS, 0.375);
    expect(result, Metric.SUBSET_ACCURACY, 0.125);
    expect(result, Metric.MICRO_PRECISION, 0.529412);
    expect(result, Metric.MICRO_RECALL, 0.692308);
    expect(result, Metric.MICRO_F1, 0.6);
    expect(result, Metric.MACRO_F1, 0.574675);
    expect(result, Metric.EXAMPLE_F1, 0.525);
    expect(result, Metric.MACRO_AUC, 0.777083);
    expect(result, Metric.MICRO_AUC, 0.763158);
    assertThat(result.rowsLeftOut(Metric.RANKING_LOSS)).isZero();
    expect(
        evaluate(SKLEARN.withThreshold(Math.nextUp(0.5)), "scores.csv", "truth.csv"),
        Metric.MICRO_F1,
        0.615385);
  }

  @Test
  void countsALabelThatIsNeverTrue() throws IOException {
    String scores = "scores_dead_label.csv";
    String truth = "truth_dead_label.csv";
    expect(evaluate(SKLEARN.withThreshold(0.6), scores, truth), Metric.MACRO_F1, 0.488889);
    Evaluation result = evaluate(Metrics.defaults().withThreshold(0.6), scores, truth);
    expect(result, Metric.MACRO_F1, 0.733333);
    expect(result, Metric.MACRO_AUC, 0.875);
    assertThat(result.labelsLeftOut(Metric.MACRO_F1)).isEqualTo(1);
    assertThat(result.labelsLeftOut(Metric.MACRO_AUC)).isEqualTo(1);
    Evaluation.Label first = result.perLabel().get(0);
    assertThat(List.of(first.precision(), first.recall(), first.f1()))
        .containsExactly(2.0 / 3, 1.0, 0.8);
    assertThat(result.perLabel().get(2).auc()).isNaN();
  }

  @Test
  void scoresATieAsItsWorstOrder() {
    LabelSets truth = Cases.invented("ties", 200, 6, 1).truth();
    Rng rng = Rng.of(1, "ties");
    double[][] tied = new double[200][6];
    double[][] worst = new double[200][6];
    for (int row = 0; row < tied.length; row++) {
      for (int k = 0; k < 6; k++) {
        tied[row][k] = rng.nextInt(3);
        worst[row][k] = tied[row][k] + (truth.contains(row, k) ? 0 : 0.1) + 0.01 * k;
      }
    }
    Evaluation result = Metrics.defaults().evaluate(Matrix.of(tied), truth);
    Evaluation untied = Metrics.defaults().evaluate(Matrix.of(worst), truth);
    for (Metric metric :
        List.of(Metric.COVERAGE, Metric.ONE_ERROR, Metric.RANKING_LOSS, Metric.AVERAGE_PRECISION)) {
      expect(result, metric, untied.get(metric));
    }
    expect(
        Metrics.defaults().evaluate(Matrix.of(new double[200][6]), truth), Metric.RANKING_LOSS, 1);
  }

  @Test
  void judgesGivenTagsForF1AndScoresForHammingLoss() {
    LabelSets truth = LabelSets.ofIndices(List.of("a", "b"), new int[][] {{0}});
    Evaluation result =
        Metrics.defaults().evaluate(Matrix.of(new double[][] {{0.3, 0.1}}), truth, truth);
    expect(result, Metric.MICRO_F1, 1);
    expect(result, Metric.HAMMING_LOSS, 0.5);
  }

  @Test
  void countsPairsForAuc() {
    assertThat(Metrics.auc(new double[] {3, 0, -0.0, -1}, new boolean[] {true, true, false, false}))
        .isEqualTo(3.5 / 4);
  }

  @Test
  void namesAMissingScore() {
    LabelSets truth = LabelSets.ofIndices(List.of("a", "b"), new int[][] {{0}});
    Matrix scores = Matrix.of(new double[][] {{0.3, Double.NaN}});
    assertThatThrownBy(() -> Metrics.defaults().evaluate(scores, truth))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("row 1", "\"b\"");
  }
}
