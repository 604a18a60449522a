package org.latens.core.internal;

import java.util.stream.IntStream;

/**
 * SplitMix64 (Steele, Lea and Flood, 2014), written out so that a seed means the same on every JDK.
 * Each piece of work derives its own stream from the seed and its position, never from a thread.
 */
public final class Rng {
  private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

  private long state;
  private double spareGaussian = Double.NaN;

  private Rng(long state) {
    this.state = state;
  }

  /** The stream for one purpose and position, such as ("fold", 3). */
  public static Rng of(long seed, String purpose, long... position) {
    return new Rng(derive(seed, purpose, position));
  }

  /** A seed for one purpose and position, unrelated to that of any other. */
  public static long derive(long seed, String purpose, long... position) {
    long derived = mix(mix(seed + GOLDEN_GAMMA) + purpose.hashCode());
    for (long part : position) {
      derived = mix(derived + GOLDEN_GAMMA + part);
    }
    return derived;
  }

  public long nextLong() {
    state += GOLDEN_GAMMA;
    return mix(state);
  }

  /** Uniform on 0 to bound - 1, with a bias below 2^-32. */
  public int nextInt(int bound) {
    return (int) Math.multiplyHigh(nextLong() >>> 1, 2L * bound);
  }

  /** Uniform strictly between 0 and 1, so that its logit is finite. */
  public double nextDouble() {
    return ((nextLong() >>> 12) + 0.5) * 0x1p-52;
  }

  /** Standard normal, by Marsaglia's polar method. */
  public double nextGaussian() {
    double spare = spareGaussian;
    if (!Double.isNaN(spare)) {
      spareGaussian = Double.NaN;
      return spare;
    }
    while (true) {
      double u = 2 * nextDouble() - 1;
      double v = 2 * nextDouble() - 1;
      double square = u * u + v * v;
      if (square < 1) {
        double scale = Math.sqrt(-2 * StrictMath.log(square) / square);
        spareGaussian = v * scale;
        return u * scale;
      }
    }
  }

  public void shuffle(int[] values) {
    for (int last = values.length - 1; last > 0; last--) {
      int other = nextInt(last + 1);
      int kept = values[last];
      values[last] = values[other];
      values[other] = kept;
    }
  }

  /** 0 to size - 1 in a random order. */
  public int[] permutation(int size) {
    int[] values = IntStream.range(0, size).toArray();
    shuffle(values);
    return values;
  }

  /** A hash of 64 bits that is one to one. */
  public static long mix(long value) {
    long z = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }
}
