package org.latens.labels.internal.cleaning;

public final class Knob {
  public static double of(String name, double value) {
    String s = System.getProperty(name);
    return s == null ? value : Double.parseDouble(s);
  }
}
