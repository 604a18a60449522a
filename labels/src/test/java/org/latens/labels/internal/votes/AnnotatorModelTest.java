package org.latens.labels.internal.votes;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.latens.core.Run;
import org.latens.core.internal.Rng;
import org.latens.labels.internal.data.Gradients;

class AnnotatorModelTest {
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
}
