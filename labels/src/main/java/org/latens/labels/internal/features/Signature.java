package org.latens.labels.internal.features;

import java.io.Serializable;
import org.latens.core.internal.Rng;
import org.latens.labels.internal.data.Rows;

/**
 * What tells one row from others: its words, categories and non-zero numbers, each with its
 * information, which is minus the logarithm of how often other rows have it. See {@link
 * Signatures}.
 */
public final class Signature implements Serializable {
  /** The number of {@link #keys()}. */
  public static final int KEYS = 9;

  private static final long serialVersionUID = 1;

  /** Near copies share at least this much of their information. */
  private static final double LEAST_SHARE = 0.8;

  private final long content;
  private final boolean distinctive;
  private final double logRows;
  private final long[] terms;
  private final float[] values;
  private final float[] information;

  /**
   * @param content a hash of the exact row
   * @param terms in ascending order
   * @param values each number in steps of its column's tolerance, and 0 for other terms
   */
  Signature(
      long content,
      boolean distinctive,
      double logRows,
      long[] terms,
      float[] values,
      float[] information) {
    this.content = content;
    this.distinctive = distinctive;
    this.logRows = logRows;
    this.terms = terms;
    this.values = values;
    this.information = information;
  }

  /** False for a row so plain, such as an empty one, that another may well equal it by chance. */
  public boolean isDistinctive() {
    return distinctive;
  }

  /** A hash that equal rows share. */
  public long content() {
    return content;
  }

  public boolean isEqualTo(Signature other) {
    return content == other.content;
  }

  /**
   * Whether distinctive rows are equal, or share most of their information and more of it than any
   * two of the table's rows would by chance, given the choice of where to differ.
   */
  public boolean isCopyOf(Signature other) {
    if (isEqualTo(other)) {
      return isDistinctive();
    }
    double shared = 0;
    int agreeing = 0;
    for (int i = 0, k = 0; i < terms.length && k < other.terms.length; ) {
      int order = Long.compare(terms[i], other.terms[k]);
      if (order == 0 && Math.abs(values[i] - other.values[k]) <= 0.5) {
        shared += (information[i] + other.information[k]) / 2;
        agreeing++;
      }
      i += order <= 0 ? 1 : 0;
      k += order >= 0 ? 1 : 0;
    }
    double choices = 0;
    int size = Math.min(terms.length, other.terms.length);
    for (int k = 0; k < size - agreeing; k++) {
      choices += StrictMath.log((size - k) / (k + 1.0));
    }
    return shared >= LEAST_SHARE * (total() + other.total()) / 2 && shared - choices > 2 * logRows;
  }

  /**
   * Equal rows share every key, and near copies very probably share one. The first is a hash of the
   * whole row. Each other is a hash of some of its terms, drawn by their own hashes with a chance
   * that grows with their information, so that few other rows would have them all.
   */
  public long[] keys() {
    long[] keys = new long[KEYS];
    keys[0] = content;
    double rate = (logRows + 2) / Rows.squaredLength(information);
    double[] gathered = new double[KEYS];
    for (int i = 0; i < terms.length; i++) {
      // A byte of this hash decides for each band.
      long draws = Rng.mix(terms[i]);
      int limit = (int) Math.ceil(256 * rate * information[i]);
      for (int band = 1; band < KEYS; band++, draws >>>= 8) {
        if ((draws & 255) < limit) {
          gathered[band] += information[i];
          // Each band has its own grid, so that close numbers are parted in few of them.
          keys[band] +=
              Rng.mix(
                  Rng.mix(terms[i] + band) + (long) Math.floor(values[i] + (double) band / KEYS));
        }
      }
    }
    for (int band = 1; band < KEYS; band++) {
      keys[band] = gathered[band] < logRows - 1 ? content + band : keys[band];
    }
    return keys;
  }

  private double total() {
    double total = 0;
    for (float nats : information) {
      total += nats;
    }
    return total;
  }
}
