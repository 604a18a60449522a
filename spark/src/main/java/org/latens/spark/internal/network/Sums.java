package org.latens.spark.internal.network;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.latens.core.InputException;
import org.latens.core.internal.Memory;
import org.latens.network.internal.data.Moments;
import org.latens.spark.internal.cluster.Aggregation;
import org.latens.spark.internal.cluster.Batching;
import org.latens.spark.internal.rows.Schemas;

/** The moments of a DataFrame's numeric columns, and whether any cell was missing. */
final class Sums implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int BATCH_ROWS = 4096;

  /** A {@link Moments} keeps four matrices. */
  private static final double BYTES_PER_PAIR = 4 * Double.BYTES;

  final Moments moments;
  boolean complete = true;

  private Sums(int columns) {
    moments = new Moments(columns);
  }

  static Sums of(Dataset<Row> data) {
    String[] names = data.columns();
    Memory.require("summing " + names.length + " variables", Moments.bytes(names.length));
    JavaRDD<Row> rows = data.javaRDD();
    if (rows.getNumPartitions() == 0) {
      return new Sums(names.length);
    }
    double bytes = BYTES_PER_PAIR * names.length * names.length;
    return Aggregation.of(rows, (index, part) -> sum(part, names), Sums::merge, bytes);
  }

  private static Sums sum(Iterator<Row> rows, String[] names) {
    Sums sums = new Sums(names.length);
    Batching.batches(rows, BATCH_ROWS).forEachRemaining(batch -> sums.add(batch, names));
    return sums;
  }

  private void add(List<Row> batch, String[] names) {
    double[][] columns = new double[names.length][batch.size()];
    for (int row = 0; row < batch.size(); row++) {
      for (int column = 0; column < names.length; column++) {
        double value = Schemas.number(batch.get(row).get(column));
        if (Double.isInfinite(value)) {
          throw new InputException(
              "column \""
                  + names[column]
                  + "\" has an infinite value; replace it, or make it null");
        }
        complete &= !Double.isNaN(value);
        columns[column][row] = value;
      }
    }
    moments.merge(Moments.of(columns, 1));
  }

  private Sums merge(Sums later) {
    moments.merge(later.moments);
    complete &= later.complete;
    return this;
  }
}
