package org.latens.encoder.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** The ways in which sentence-transformers makes one vector of the tokens' vectors. */
enum Pooling {
  CLS("cls", "pooling_mode_cls_token"),
  MAX("max", "pooling_mode_max_tokens"),
  MEAN("mean", "pooling_mode_mean_tokens"),
  SUM_OVER_ROOT("mean_sqrt_len_tokens", "pooling_mode_mean_sqrt_len_tokens"),
  WEIGHTED_MEAN("weightedmean", "pooling_mode_weightedmean_tokens"),
  LAST("lasttoken", "pooling_mode_lasttoken");

  private final String mode;
  private final String flag;

  Pooling(String mode, String flag) {
    this.mode = mode;
    this.flag = flag;
  }

  /** Those that a module names, or else flags, in the order in which their vectors are joined. */
  static List<Pooling> of(Config module) throws IOException {
    List<Pooling> chosen = new ArrayList<>();
    Object named = module.entries().get("pooling_mode");
    if (named == null) {
      for (Pooling pooling : values()) {
        if (module.flag(pooling.flag, false)) {
          chosen.add(pooling);
        }
      }
    } else {
      for (Object mode : named instanceof List<?> modes ? modes : List.of(named)) {
        chosen.add(
            Arrays.stream(values())
                .filter(pooling -> pooling.mode.equals(mode))
                .findFirst()
                .orElseThrow(() -> module.unsupported("pooling_mode")));
      }
    }
    return chosen.isEmpty() ? List.of(MEAN) : chosen;
  }

  /** Its name in the library. */
  String mode() {
    return mode;
  }

  /** Pools the tokens from {@code first} on. */
  float[] apply(float[][] tokens, int first) {
    int count = tokens.length - first;
    return switch (this) {
      case CLS -> tokens[first];
      case MAX -> largest(tokens, first);
      case MEAN -> sum(tokens, first, token -> 1f / count);
      case SUM_OVER_ROOT -> sum(tokens, first, token -> 1 / Math.sqrt(count));
      case WEIGHTED_MEAN ->
          sum(tokens, first, token -> 2.0 * (token + 1) / count / (first + 1 + tokens.length));
      case LAST -> tokens[tokens.length - 1];
    };
  }

  private static float[] largest(float[][] tokens, int first) {
    float[] largest = tokens[first].clone();
    for (int token = first + 1; token < tokens.length; token++) {
      for (int i = 0; i < largest.length; i++) {
        largest[i] = Math.max(largest[i], tokens[token][i]);
      }
    }
    return largest;
  }

  private static float[] sum(float[][] tokens, int first, IntToDoubleFunction weights) {
    float[] sum = new float[tokens[first].length];
    for (int token = first; token < tokens.length; token++) {
      float weight = (float) weights.applyAsDouble(token);
      for (int i = 0; i < sum.length; i++) {
        sum[i] += weight * tokens[token][i];
      }
    }
    return sum;
  }
}
