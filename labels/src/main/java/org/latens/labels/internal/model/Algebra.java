package org.latens.labels.internal.model;

import java.util.List;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Landmarks;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.features.Scaler;

/**
 * The operations in which scorers state their formulas. {@link Arithmetic} carries them out, and
 * the ONNX export writes them down.
 *
 * @param <R> rows of features, which may be sparse
 * @param <T> a dense table with a row for each of them, which {@link #rectify}, {@link #link} and
 *     {@link #softLogit} may overwrite
 */
public interface Algebra<R, T> {
  R scale(R rows, Scaler scaler);

  /** rows weights + bias. */
  T project(R rows, FloatBlock weights, FloatBlock bias);

  /** rows weights, where the weights may be sparse. */
  T multiply(R rows, Rows weights);

  /** exp(-sharpness |x - z|^2), for each row x and landmark z. */
  T similarities(R rows, Landmarks landmarks, double sharpness);

  /** The scores of a scorer that has no formula in these operations. */
  T call(Scorer scorer, R rows);

  /** table weights + bias. */
  T affine(T table, FloatBlock weights, FloatBlock bias);

  T columns(T table, int[] columns);

  /** A new table: an offset for each column, plus each of the tables times its weight. */
  T sum(double[] offsets, double[] weights, List<T> tables);

  T rectify(T table);

  T link(T table, Link link);

  /** {@link Odds#softLogit}, with a base rate for each column. */
  T softLogit(T table, double[] baseRates);
}
