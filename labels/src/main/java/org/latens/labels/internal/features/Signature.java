package org.latens.labels.internal.features;

import java.io.Serializable;
import org.latens.core.internal.Rng;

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
  private final double evidence;
  private final double logRows;
  private final long[] terms;
  private final float[] values;
  private final float[] information;

  /**
   * @param content a hash of the exact row
   * @param evidence the information in the exact row
   * @param terms in ascending order
   * @param values each number in steps of its column's tolerance, and 0 for other terms
   */
  Signature(
      long content,
      double evidence,
      double logRows,
      long[] terms,
      float[] values,
      float[] information) {
    this.content = content;
    this.evidence = evidence;
    this.logRows = logRows;
    this.terms = terms;
    this.values = values;
    this.information = information;
  }

  /** False for a row so plain, such as an empty one, that another may well equal it by chance. */
  public boolean isDistinctive() {
    return evidence > logRows + 3;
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
   * Equal rows share their first key, and near copies very probably share another. Each of those is
   * a hash of the row's first terms in a random order that favours rare ones, taken until few other
   * rows would have them all.
   */
  public long[] keys() {
    long[] keys = new long[KEYS];
    keys[0] = content;
    float[] turns = new float[terms.length];
    for (int band = 1; band < KEYS; band++) {
      long salt = Rng.mix(band);
      for (int i = 0; i < turns.length; i++) {
        turns[i] = (1 + ((terms[i] * (salt | 1)) >>> 40)) / information[i];
      }
      keys[band] = salt;
      double gathered = 0;
      for (int taken = 0; taken < turns.length && gathered < logRows + 1; taken++) {
        int first = 0;
        for (int i = 1; i < turns.length; i++) {
          first = turns[i] < turns[first] ? i : first;
        }
        turns[first] = Float.POSITIVE_INFINITY;
        gathered += information[first];
        // Each band has its own grid, so that close numbers are parted in few of them.
        keys[band] +=
            Rng.mix(terms[first] + (long) Math.floor(values[first] + (double) band / KEYS));
      }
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
