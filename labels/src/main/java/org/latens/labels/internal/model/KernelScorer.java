package org.latens.labels.internal.model;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Landmarks;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.store.Part;

/**
 * Scores SOFT_CLIP(k weights + bias + x slopes + nameWeight names), where k holds exp(-sharpness |x
 * - z|^2) for each landmark z.
 */
public record KernelScorer(
    Landmarks landmarks,
    double sharpness,
    FloatBlock weights,
    FloatBlock bias,
    Optional<Rows> slopes,
    Optional<NameScorer> names,
    double nameWeight)
    implements FormulaScorer {
  public static final String KIND = "kernel";

  public KernelScorer {
    Arguments.sameCount("rows of weights", weights.rows(), landmarks.rows().count());
    names.ifPresent(own -> Arguments.sameCount("names", own.labels(), weights.columns()));
    slopes.ifPresent(own -> Arguments.sameCount("slopes", own.columns(), weights.columns()));
    Arguments.sameCount("biases", bias.columns(), weights.columns());
  }

  public static KernelScorer read(Part part) {
    part.require(KIND, 3);
    Rows rows = part.has("landmarks") ? Rows.of(part.block("landmarks")) : readSparse(part);
    return new KernelScorer(
        new Landmarks(rows),
        part.number("sharpness"),
        part.block("weights"),
        part.block("bias"),
        part.has("slopes") ? Optional.of(StoredRows.read(part.part("slopes"))) : Optional.empty(),
        part.has("names") ? Optional.of(NameScorer.read(part.part("names"))) : Optional.empty(),
        part.has("names") ? part.number("name_weight") : 0);
  }

  @Override
  public int labels() {
    return weights.columns();
  }

  @Override
  public <R, T> T formula(Algebra<R, T> algebra, R rows) {
    T near = algebra.similarities(rows, landmarks, sharpness);
    T estimates = algebra.affine(near, weights, bias);
    if (slopes.isPresent()) {
      estimates =
          algebra.sum(
              new double[labels()],
              new double[] {1, 1},
              List.of(estimates, algebra.multiply(rows, slopes.get())));
    }
    if (names.isPresent()) {
      estimates =
          algebra.sum(
              new double[labels()],
              new double[] {1, nameWeight},
              List.of(estimates, names.get().formula(algebra, rows)));
    }
    return algebra.link(estimates, Link.SOFT_CLIP);
  }

  @Override
  public Part toPart() {
    Part part =
        Part.of(KIND, 3).with("sharpness", sharpness).with("weights", weights).with("bias", bias);
    if (slopes.isPresent()) {
      part = part.with("slopes", StoredRows.toPart(slopes.get()));
    }
    if (names.isPresent()) {
      part = part.with("names", names.get().toPart()).with("name_weight", nameWeight);
    }
    Rows rows = landmarks.rows();
    if (!rows.isSparse()) {
      return part.with("landmarks", rows.toBlock());
    }
    int[] ends = rows.sizes();
    Arrays.parallelPrefix(ends, Integer::sum);
    return part.with("features", rows.columns())
        .with("row_ends", ends)
        .with("indices", rows.allIndices())
        .with("values", rows.allValues());
  }

  private static Rows readSparse(Part part) {
    int[] ends = part.ints("row_ends");
    int[] sizes =
        IntStream.range(0, ends.length).map(i -> ends[i] - (i == 0 ? 0 : ends[i - 1])).toArray();
    return Rows.split(part.integer("features"), sizes, part.ints("indices"), part.floats("values"));
  }
}
