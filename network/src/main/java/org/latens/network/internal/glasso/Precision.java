package org.latens.network.internal.glasso;

import java.util.List;
import org.latens.network.internal.selection.Fit;

/** A sparse estimate K of the inverse of a correlation matrix. Its gap names a column. */
public final class Precision implements Fit {
  /** Receives an entry above the diagonal. */
  @FunctionalInterface
  public interface EntryConsumer {
    void accept(int row, int column, double value);
  }

  private final double penalty;
  private final List<Neighbourhood> columns;
  private final Gap gap;
  private final double logDeterminant;

  Precision(double penalty, List<Neighbourhood> columns, Gap gap, double logDeterminant) {
    this.penalty = penalty;
    this.columns = columns;
    this.gap = gap;
    this.logDeterminant = logDeterminant;
  }

  @Override
  public double penalty() {
    return penalty;
  }

  @Override
  public Gap gap() {
    return gap;
  }

  Neighbourhood column(int column) {
    return columns.get(column);
  }

  public double diagonal(int column) {
    return 1 / columns.get(column).variance;
  }

  /** Visits the entries above the diagonal that both of their columns hold, row by row. */
  public void forEachEntry(EntryConsumer action) {
    Neighbourhood.forEachEntry(columns, action);
  }

  /** log det K - tr(S K). NaN unless the determinant was asked for. */
  public double fitTo(double[][] correlations) {
    double[] trace = {0};
    for (int column = 0; column < columns.size(); column++) {
      trace[0] += correlations[column][column] * diagonal(column);
    }
    forEachEntry((row, column, value) -> trace[0] += 2 * correlations[row][column] * value);
    return logDeterminant - trace[0];
  }
}
