package org.latens.network.study;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.latens.core.Column;

/** What a simulated column looks like. */
enum Marginal {
  NORMAL("gaussian"),
  SKEWED("rank"),
  HEAVY_TAILED("rank"),
  /** A normal value cut into five levels. */
  CUT("rank"),
  BINARY("binary"),
  POISSON("poisson"),
  /** A count that acts through log(1 + x), which lets its edges be positive. */
  DAMPED_COUNT("poisson"),
  FIVE_POINT("rank"),
  CATEGORY("categorical");

  private static final Marginal[] MIX = {NORMAL, BINARY, DAMPED_COUNT, FIVE_POINT, CATEGORY};
  private static final String[] LEVELS = {"red", "green", "blue"};
  private static final double[] CUTS = {-1.4, -0.5, 0.5, 1.4};

  private final String family;

  Marginal(String family) {
    this.family = family;
  }

  static Marginal of(Simulation.Kind kind, int variable) {
    return switch (kind) {
      case GAUSSIAN -> NORMAL;
      case RANK -> variable % 2 == 0 ? SKEWED : HEAVY_TAILED;
      case ORDINAL -> CUT;
      case BINARY -> BINARY;
      case POISSON -> POISSON;
      case CATEGORICAL -> CATEGORY;
      case MIXED -> MIX[variable % MIX.length];
    };
  }

  String family() {
    return family;
  }

  boolean ordered() {
    return this != CATEGORY;
  }

  /** The column for a sampler's values: normal draws, or states numbered from 0. */
  Column column(String name, double[] values) {
    return switch (this) {
      case NORMAL, BINARY, POISSON, DAMPED_COUNT -> Column.numeric(name, values);
      case SKEWED -> mapped(name, values, StrictMath::exp);
      case HEAVY_TAILED -> mapped(name, values, StrictMath::sinh);
      case CUT -> mapped(name, values, Marginal::level);
      case FIVE_POINT -> mapped(name, values, state -> state + 1);
      case CATEGORY ->
          Column.text(
              name,
              Arrays.stream(values).mapToObj(state -> LEVELS[(int) state]).toArray(String[]::new));
    };
  }

  private static double level(double value) {
    int level = 1;
    for (double cut : CUTS) {
      level += value > cut ? 1 : 0;
    }
    return level;
  }

  private static Column mapped(String name, double[] values, DoubleUnaryOperator function) {
    return Column.numeric(name, Arrays.stream(values).map(function).toArray());
  }
}
