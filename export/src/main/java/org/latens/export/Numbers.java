package org.latens.export;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.OptionalDouble;

/** Rounding for output. NaN stands for "no value": an empty cell in CSV and null in JSON. */
final class Numbers {
  private static final MathContext SIX_DIGITS = new MathContext(6);

  private Numbers() {}

  static double orNaN(OptionalDouble value) {
    return value.orElse(Double.NaN);
  }

  static double rounded(double value, int decimals) {
    double scale = Math.pow(10, decimals);
    // Halves go up, as in the reports' scripts, so that a table and its figure agree.
    return Math.floor(value * scale + 0.5) / scale;
  }

  /** Six significant digits, for quantities of any size. */
  static double shortened(double value) {
    return Double.isFinite(value) ? new BigDecimal(value).round(SIX_DIGITS).doubleValue() : value;
  }

  /** Four decimals, rounded down so that a probability stays on its side of a cut. */
  static double probability(double value) {
    return Math.floor(value * 1e4 + 1e-9) / 1e4;
  }

  static String fixed(double value, int decimals) {
    return Double.isNaN(value)
        ? "n/a"
        : String.format(Locale.ROOT, "%." + decimals + "f", rounded(value, decimals));
  }
}
