package org.latens.bench.network;

/** How a standard normal variable is written down. Each way keeps the order of its values. */
enum Recording {
  CONTINUOUS,
  /** Five points. */
  ORDINAL,
  BINARY,
  COUNT,
  /** An abundance, of which only its share of the row is seen. */
  PART;

  /** {@code shift} is a standard normal draw for the column, so that many items are skewed. */
  double of(double z, double shift) {
    return switch (this) {
      case CONTINUOUS -> z;
      case ORDINAL -> Math.max(1, Math.min(5, Math.rint(3 + (z + 0.6 * shift) / 0.7)));
      case BINARY -> z + 0.4 * shift > 0 ? 1 : 0;
      case COUNT -> Math.floor(StrictMath.exp(1.2 + 0.4 * shift + 0.7 * z));
      case PART -> StrictMath.exp(shift + z);
    };
  }
}
