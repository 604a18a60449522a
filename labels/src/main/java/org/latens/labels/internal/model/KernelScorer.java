package org.latens.labels.internal.model;

import java.util.Arrays;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatProducts;
import org.latens.labels.internal.data.Blocks;
import org.latens.labels.internal.data.Landmarks;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.store.Part;

/**
 * Scores SOFT_CLIP(k weights + bias), where k holds exp(-sharpness |x - z|^2) for each landmark z.
 */
public record KernelScorer(
    Landmarks landmarks, double sharpness, FloatBlock weights, FloatBlock bias) implements Scorer {
  public static final String KIND = "kernel";

  private static final int ROWS_AT_ONCE = 96;

  public KernelScorer {
    Arguments.sameCount("rows of weights", weights.rows(), landmarks.rows().count());
    Arguments.sameCount("biases", bias.columns(), weights.columns());
  }

  public static KernelScorer read(Part part) {
    part.require(KIND, 1);
    Rows rows = part.has("landmarks") ? Rows.of(part.block("landmarks")) : readSparse(part);
    return new KernelScorer(
        new Landmarks(rows), part.number("sharpness"), part.block("weights"), part.block("bias"));
  }

  @Override
  public int labels() {
    return weights.columns();
  }

  @Override
  public FloatBlock score(Rows rows, int threads) {
    FloatBlock scores = Blocks.repeat(bias.data(), rows.count());
    Parallel.forEach(
        threads,
        (rows.count() + ROWS_AT_ONCE - 1) / ROWS_AT_ONCE,
        task -> {
          int from = task * ROWS_AT_ONCE;
          int count = Math.min(ROWS_AT_ONCE, rows.count() - from);
          FloatBlock near = landmarks.similarities(rows.range(from, from + count), sharpness, 1);
          FloatProducts.multiplyAdd(near, weights, scores.rowRange(from, count), 1);
        });
    Link.SOFT_CLIP.apply(scores.data(), scores.data().length);
    return scores;
  }

  @Override
  public Part toPart() {
    Part part =
        Part.of(KIND, 1).with("sharpness", sharpness).with("weights", weights).with("bias", bias);
    Rows rows = landmarks.rows();
    if (!rows.isSparse()) {
      return part.with("landmarks", rows.toBlock());
    }
    int[] ends = new int[rows.count()];
    int[] indices = new int[Math.toIntExact(rows.entries())];
    float[] values = new float[indices.length];
    for (int row = 0, start = 0; row < ends.length; start = ends[row++]) {
      int size = rows.values(row).length;
      System.arraycopy(rows.indices(row), 0, indices, start, size);
      System.arraycopy(rows.values(row), 0, values, start, size);
      ends[row] = start + size;
    }
    return part.with("features", rows.columns())
        .with("row_ends", ends)
        .with("indices", indices)
        .with("values", values);
  }

  private static Rows readSparse(Part part) {
    int features = Arguments.between("features", part.integer("features"), 0, 1 << 28);
    int[] ends = part.ints("row_ends");
    int[] allIndices = part.ints("indices");
    float[] allValues = part.floats("values");
    Arguments.sameCount("landmark values", allValues.length, allIndices.length);
    Arrays.stream(allIndices).forEach(i -> Arguments.between("a feature", i, 0, features - 1));
    int[][] indices = new int[ends.length][];
    float[][] values = new float[ends.length][];
    for (int row = 0, start = 0; row < ends.length; start = ends[row++]) {
      Arguments.between("the end of a landmark", ends[row], start, allIndices.length);
      indices[row] = Arrays.copyOfRange(allIndices, start, ends[row]);
      values[row] = Arrays.copyOfRange(allValues, start, ends[row]);
    }
    return Rows.sparse(features, indices, values);
  }
}
