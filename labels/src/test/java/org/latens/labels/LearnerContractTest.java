package org.latens.labels;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.labels.study.Metric;
import org.latens.labels.study.Metrics;

/** What must hold for every registered method. */
class LearnerContractTest {
  private static final Run ONE = Run.defaults().withThreads(1);

  static Stream<Arguments> methodsAndForms() {
    return Learner.methods().stream()
        .flatMap(method -> Stream.of(Arguments.of(method, false), Arguments.of(method, true)));
  }

  static Stream<Arguments> methodsAndOddInputs() {
    return Learner.methods().stream()
        .flatMap(method -> Arrays.stream(Odd.values()).map(odd -> Arguments.of(method, odd)));
  }

  @ParameterizedTest
  @MethodSource("methodsAndForms")
  void learnsAndGivesTheSameNumbersHoweverItIsRun(String method, boolean sparse)
      throws IOException {
    Planted train = sparse ? Planted.sparse(200, 1) : Planted.dense(200, 1);
    Planted test = sparse ? Planted.sparse(100, 2) : Planted.dense(100, 2);
    Features rows = test.data().features();
    Tagger tagger = Learner.named(method).fit(train.data(), ONE);
    Matrix scores = tagger.predict(rows, ONE);

    assertThat(tagger.labels()).isEqualTo(Planted.LABELS);
    assertThat(tagger.method()).isEqualTo(method);
    assertScores(scores);
    // Chance is 0.5.
    assertThat(Metrics.defaults().evaluate(scores, test.truth()).get(Metric.RANKING_LOSS))
        .isLessThan(0.2);

    byte[] saved = bytes(tagger);
    assertThat(bytes(Learner.named(method).fit(train.data(), ONE.withThreads(2)))).isEqualTo(saved);
    Tagger loaded = Tagger.load(new ByteArrayInputStream(saved));
    assertThat(Planted.rows(loaded.predict(rows, ONE.withThreads(2))))
        .isEqualTo(Planted.rows(scores));
    assertThat(loaded.tag(rows)).isEqualTo(tagger.tag(scores));
    assertThat(bytes(loaded)).isEqualTo(saved);
    assertThat(loaded.predict(rows.selectRows(new int[] {17})).row(0)).isEqualTo(scores.row(17));
    assertThat(loaded.predict(rows.selectRows(new int[0])).rows()).isZero();
  }

  @ParameterizedTest
  @MethodSource("methodsAndOddInputs")
  void oddInputGivesUsableScores(String method, Odd odd) throws IOException {
    TaggedData data = odd.data();
    Tagger tagger = Learner.named(method).fit(data, ONE);
    Matrix scores = Tagger.load(new ByteArrayInputStream(bytes(tagger))).predict(data.features());
    assertScores(scores);
    assertThat(Arrays.stream(tagger.thresholds())).allMatch(Double::isFinite);
    if (odd == Odd.NEVER_AND_ALWAYS) {
      assertThat(Arrays.stream(Planted.rows(scores)).mapToDouble(row -> row[1] - row[0]).sum())
          .isPositive();
    }
  }

  enum Odd {
    NEVER_AND_ALWAYS,
    MOSTLY_EMPTY_ROWS,
    NO_CANDIDATE_AT_ALL,
    CONSTANT_FEATURES,
    HUGE_AND_MISSING_VALUES,
    ONE_LABEL,
    FIVE_ROWS,
    ONE_ROW;

    TaggedData data() {
      int count = this == ONE_ROW ? 1 : this == FIVE_ROWS ? 5 : 14;
      TaggedData base = Planted.dense(count, 3).data();
      double[][] x = Planted.rows(base.features().numeric());
      int[][] sets = new int[count][];
      for (int row = 0; row < count; row++) {
        int[] given = base.candidates().row(row);
        sets[row] =
            switch (this) {
              case NEVER_AND_ALWAYS -> new int[] {1, 2 + row % 2};
              case MOSTLY_EMPTY_ROWS -> row % 4 == 0 ? given : new int[0];
              case NO_CANDIDATE_AT_ALL -> new int[0];
              case ONE_LABEL -> new int[row % 2];
              default -> given;
            };
        if (this == CONSTANT_FEATURES) {
          Arrays.setAll(x[row], column -> column % 2 * 0.1);
        } else if (this == HUGE_AND_MISSING_VALUES) {
          x[row][0] *= 1e200;
          x[row][1] *= 1e-200;
          x[row][2] = Double.NaN;
          x[row][3] = row == 2 ? 1e12 : x[row][3];
        }
      }
      List<String> labels = this == ONE_LABEL ? List.of("a") : Planted.LABELS;
      return TaggedData.of(Features.of(x), LabelSets.ofIndices(labels, sets));
    }
  }

  private static void assertScores(Matrix scores) {
    assertThat(Arrays.stream(Planted.rows(scores)).flatMapToDouble(Arrays::stream))
        .allMatch(score -> score >= 0 && score <= 1);
  }

  private static byte[] bytes(Tagger tagger) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    tagger.save(out);
    return out.toByteArray();
  }
}
