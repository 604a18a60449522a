package org.latens.encoder.internal.picture;

import java.util.Arrays;

/**
 * Pillow's filters. As there, a filter widens with the reduction, and the rows are resized and
 * rounded before the columns.
 */
public enum Resampling {
  NEAREST(0.5),
  LANCZOS(3),
  BILINEAR(1),
  BICUBIC(2);

  private static final int FRACTION_BITS = 22;

  private final double radius;

  Resampling(double radius) {
    this.radius = radius;
  }

  /** The weights, in fixed point, of the source's pixels from {@code first} on. */
  private record Taps(int first, int[] weights) {}

  /** The middle of the resized picture, of which nothing else is computed. */
  public Pixels resize(Pixels source, int width, int height, int keptWidth, int keptHeight) {
    Taps[] across = taps(source.width(), width, keptWidth);
    Taps[] down = taps(source.height(), height, keptHeight);
    int top = down[0].first;
    int rows = down[keptHeight - 1].first + down[keptHeight - 1].weights.length - top;
    int[] narrow = new int[rows * keptWidth];
    for (int y = 0; y < rows; y++) {
      for (int x = 0; x < keptWidth; x++) {
        int start = (top + y) * source.width() + across[x].first;
        narrow[y * keptWidth + x] = blend(source.rgb(), start, 1, across[x].weights);
      }
    }
    int[] result = new int[keptHeight * keptWidth];
    for (int y = 0; y < keptHeight; y++) {
      for (int x = 0; x < keptWidth; x++) {
        int start = (down[y].first - top) * keptWidth + x;
        result[y * keptWidth + x] = blend(narrow, start, keptWidth, down[y].weights);
      }
    }
    return new Pixels(keptWidth, keptHeight, result);
  }

  private Taps[] taps(int source, int target, int kept) {
    double scale = (double) source / target;
    double stretch = Math.max(1, scale);
    int skipped = (target - kept) / 2;
    Taps[] taps = new Taps[kept];
    for (int i = 0; i < kept; i++) {
      double centre = (skipped + i + 0.5) * scale;
      double reach = radius * (this == NEAREST ? 1 : stretch);
      int first = Math.max(0, (int) (centre - reach + 0.5));
      double[] weights = new double[Math.min(source, (int) (centre + reach + 0.5)) - first];
      Arrays.setAll(weights, k -> weight(Math.abs(first + k + 0.5 - centre) / stretch));
      double unit = (1 << FRACTION_BITS) / Arrays.stream(weights).sum();
      taps[i] =
          new Taps(
              first,
              Arrays.stream(weights).mapToInt(each -> (int) Math.round(each * unit)).toArray());
    }
    return taps;
  }

  /** Keys's cubic has a = -1/2. */
  private double weight(double x) {
    return switch (this) {
      case NEAREST -> 1;
      case LANCZOS -> x < 3 ? sinc(x) * sinc(x / 3) : 0;
      case BILINEAR -> Math.max(0, 1 - x);
      case BICUBIC ->
          x < 1 ? (1.5 * x - 2.5) * x * x + 1 : x < 2 ? ((2.5 - 0.5 * x) * x - 4) * x + 2 : 0;
    };
  }

  private static double sinc(double x) {
    return x == 0 ? 1 : StrictMath.sin(Math.PI * x) / (Math.PI * x);
  }

  private static int blend(int[] pixels, int start, int stride, int[] weights) {
    int red = 1 << (FRACTION_BITS - 1);
    int green = red;
    int blue = red;
    for (int k = 0; k < weights.length; k++) {
      int pixel = pixels[start + k * stride];
      red += weights[k] * (pixel >> 16);
      green += weights[k] * ((pixel >> 8) & 255);
      blue += weights[k] * (pixel & 255);
    }
    return (level(red) << 16) | (level(green) << 8) | level(blue);
  }

  private static int level(int sum) {
    return Math.max(0, Math.min(255, sum >> FRACTION_BITS));
  }
}
