package org.latens.core.internal;

import org.latens.core.InputException;
import org.latens.core.Message;

/**
 * Checks that name the argument and quote the bad value. NaN fails every one. A {@code name} is a
 * template of {@link Message#of}, such as "`port`", and so is never users' text.
 */
public final class Arguments {
  private Arguments() {}

  public static int atLeast(String name, int value, int minimum) {
    if (value < minimum) {
      throw InputException.of(
          "%s must be at least %s, but is %s", Message.of(name), minimum, value);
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
      throw InputException.of(
          "%s must be a finite number above 0, but is %s", Message.of(name), value);
    }
    return value;
  }

  public static double nonNegative(String name, double value) {
    if (!(value >= 0 && Double.isFinite(value))) {
      throw InputException.of(
          "%s must be a finite number, 0 or more, but is %s", Message.of(name), value);
    }
    return value;
  }

  public static void sameCount(String what, int found, int expected) {
    sameCount(Message.plain(what), found, expected);
  }

  public static void sameCount(Message what, int found, int expected) {
    if (found != expected) {
      throw InputException.of("expected %s %s, but found %s", expected, what, found);
    }
  }

  private static InputException outside(String name, Number value, Number low, Number high) {
    return InputException.of(
        "%s must be between %s and %s, but is %s", Message.of(name), low, high, value);
  }
}
