package org.latens.labels.internal.noise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Landmarks;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Tags;
import org.latens.labels.internal.data.Targets;

/** How alike two rows are, from 0 to 1, in each of three views: features, estimates, candidates. */
final class Likeness {
  static final int VIEWS = 3;

  private static final int SAMPLE = 2000;

  /** Over the mean squared distance. A few verdicts support only a smooth function of features. */
  private static final double[] SHARPNESS = {0.5, 1, 1};

  private final List<Rows> views;
  private final double[] sharpness = new double[VIEWS];

  Likeness(Rows features, float[][] estimates, Tags tags, long seed) {
    Targets ones = Targets.candidates(tags);
    Rows candidates =
        Rows.sparse(
            tags.labels(),
            IntStream.range(0, tags.rows()).mapToObj(tags::candidates).toArray(int[][]::new),
            IntStream.range(0, tags.rows()).mapToObj(ones::values).toArray(float[][]::new));
    views = List.of(features, Rows.dense(tags.labels(), estimates), candidates);
    int[] order = Rng.of(seed, "likeness").permutation(tags.rows());
    int[] sample = Arrays.copyOf(order, Math.min(SAMPLE, order.length));
    Arrays.setAll(
        sharpness,
        view -> SHARPNESS[view] / new Landmarks(views.get(view).select(sample)).spread());
  }

  /** Some rows, ready to be compared with others. */
  final class To {
    private final List<Landmarks> landmarks;

    To(int[] rows) {
      landmarks = views.stream().map(view -> new Landmarks(view.select(rows))).toList();
    }

    /** For each view, a block of these rows by the landmark rows. */
    List<FloatBlock> of(int[] rows) {
      List<FloatBlock> blocks = new ArrayList<>();
      for (int view = 0; view < VIEWS; view++) {
        Rows some = views.get(view).select(rows);
        blocks.add(landmarks.get(view).similarities(some, sharpness[view], 1));
      }
      return blocks;
    }
  }
}
