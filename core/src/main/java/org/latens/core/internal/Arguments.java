package org.latens.core.internal;

import org.latens.core.InputException;

/** Checks that name the argument and quote the bad value. NaN fails every one. */
public final class Arguments {
  private Arguments() {}

  public static int atLeast(String name, int value, int minimum) {
    if (value < minimum) {
      throw new InputException(name + " must be at least " + minimum + ", but is " + value);
    }
    return value;
  }

  public static int between(String name, int value, int minimum, int maximum) {
    if (value < minimum || value > maximum) {
      throw outside(name, value, minimum, maximum);
    }
    return value;
  }

  public static double between(String name, double value, double minimum, double maximum) {
    if (!(value >= minimum && value <= maximum)) {
      throw outside(name, value, minimum, maximum);
    }
    return value;
  }

  public static double positive(String name, double value) {
    if (!(value > 0 && Double.isFinite(value))) {
      throw new InputException(name + " must be a finite number above 0, but is " + value);
    }
    return value;
  }

  public static double nonNegative(String name, double value) {
    if (!(value >= 0 && Double.isFinite(value))) {
      throw new InputException(name + " must be a finite number, 0 or more, but is " + value);
    }
    return value;
  }

  public static void sameCount(String what, int found, int expected) {
    if (found != expected) {
      throw new InputException("expected " + expected + " " + what + ", but found " + found);
    }
  }

  private static InputException outside(String name, Number value, Number low, Number high) {
    return new InputException(
        name + " must be between " + low + " and " + high + ", but is " + value);
  }
}
