package org.latens.labels.internal.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Blocks;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.features.LabelNames;
import org.latens.labels.internal.store.Part;

/**
 * How far a row's texts hold each label's name: (c^2 + e^2) / 2. In the text that matches best, c
 * is the share of the name's runs of characters that occur, and e is the cosine of the two sentence
 * vectors, if it is positive. It needs no example of a label, and no scaling changes c.
 */
public final class NameScorer implements Scorer {
  public static final String KIND = "names";

  private final LabelNames names;

  /** For each text, the labels whose names have each run. */
  private final List<int[][]> labelsOfRun = new ArrayList<>();

  private final int[] runCounts;

  /** The names' sentence vectors, as columns. */
  private final FloatBlock vectors;

  public NameScorer(LabelNames names) {
    this.names = names;
    runCounts = new int[labels()];
    for (int text = 0; text + 1 < names.spelt().length; text++) {
      Rows runs = names.rows().columnRange(names.spelt()[text], names.spelt()[text + 1]);
      int[][] holders = new int[runs.columns()][0];
      for (int label = 0; label < labels(); label++) {
        runCounts[label] = runs.indices(label).length;
        for (int run : runs.indices(label)) {
          holders[run] = Arrays.copyOf(holders[run], holders[run].length + 1);
          holders[run][holders[run].length - 1] = label;
        }
      }
      labelsOfRun.add(holders);
    }
    int[] embedded = names.embedded();
    vectors =
        Blocks.copy(
            names
                .rows()
                .columnRange(embedded[0], embedded[Math.min(1, embedded.length - 1)])
                .toBlock()
                .transposed());
  }

  public static NameScorer read(Part part) {
    part.require(KIND, 1);
    return new NameScorer(LabelNames.read(part.part("names")));
  }

  @Override
  public int labels() {
    return names.rows().count();
  }

  @Override
  public FloatBlock score(Rows rows, int threads) {
    FloatBlock spelt = FloatBlock.zeros(rows.count(), labels());
    FloatBlock meant = FloatBlock.zeros(rows.count(), labels());
    for (int row = 0; row < rows.count(); row++) {
      Rows own = rows.range(row, row + 1);
      for (int text = 0; text < labelsOfRun.size(); text++) {
        raise(spelt, row, sharesOfRuns(own, text));
      }
      for (int text = 0; text + 1 < names.embedded().length; text++) {
        raise(meant, row, cosines(own, text));
      }
    }
    float[] scores = spelt.data();
    for (int i = 0; i < scores.length; i++) {
      scores[i] = Math.min(1, (scores[i] * scores[i] + meant.data()[i] * meant.data()[i]) / 2);
    }
    return spelt;
  }

  private float[] sharesOfRuns(Rows row, int text) {
    float[] shares = new float[labels()];
    for (int run : row.columnRange(names.spelt()[text], names.spelt()[text + 1]).indices(0)) {
      for (int label : labelsOfRun.get(text)[run]) {
        shares[label] += 1f / runCounts[label];
      }
    }
    return shares;
  }

  private float[] cosines(Rows row, int text) {
    Rows vector = row.columnRange(names.embedded()[text], names.embedded()[text + 1]);
    FloatBlock cosines = FloatBlock.zeros(1, labels());
    vector.multiplyAdd(vectors, cosines, 1);
    float length = (float) Math.sqrt(vector.meanSquaredLength());
    for (int label = 0; label < labels(); label++) {
      cosines.data()[label] /= length;
    }
    return cosines.data();
  }

  private static void raise(FloatBlock block, int row, float[] values) {
    for (int label = 0; label < values.length; label++) {
      block.set(row, label, Math.max(block.get(row, label), values[label]));
    }
  }

  @Override
  public Part toPart() {
    return Part.of(KIND, 1).with("names", names.toPart());
  }
}
