package org.latens.spark.internal.rows;

import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One row's features as they were given. A plain class, which any serializer can take. */
public final class Cells implements Serializable {
  private static final long serialVersionUID = 1;

  final int size;

  /** Null if the values are dense. */
  final int @Nullable [] indices;

  final double[] values;

  /** The categories and then the texts. */
  final @Nullable String[] words;

  Cells(int size, int @Nullable [] indices, double[] values, @Nullable String[] words) {
    this.size = size;
    this.indices = indices;
    this.values = values;
    this.words = words;
  }

  /** About how many values the row has once it is encoded. */
  long entries() {
    long entries = values.length;
    for (String word : words) {
      // A word of about five letters gives a term, a pair of terms, and four runs of characters.
      entries += word == null ? 0 : 1 + word.length();
    }
    return entries;
  }

  long hash(long start) {
    long hash = mix(start, Arrays.hashCode(indices));
    for (double value : values) {
      hash = mix(hash, Double.doubleToLongBits(value));
    }
    for (String word : words) {
      hash = mix(hash, word);
    }
    return hash;
  }

  static long mix(long hash, @Nullable String text) {
    long mixed = mix(hash, text == null ? -1 : text.length());
    for (int i = 0; text != null && i < text.length(); i++) {
      mixed = mix(mixed, text.charAt(i));
    }
    return mixed;
  }

  private static long mix(long hash, long value) {
    long product = (hash ^ value) * 0x9e3779b97f4a7c15L;
    return product ^ (product >>> 32);
  }
}
