package org.latens.network.internal.lasso;

import java.util.Arrays;
import org.latens.core.internal.kernel.DoubleKernels;

/** Collects the non-zero terms of a sum of scaled arrays, so that the kernel can fuse them. */
public final class Combination {
  private double[] scales = new double[16];
  private double[][] lines = new double[16][];
  private int count;

  public void include(double scale, double[] line) {
    if (scale == 0) {
      return;
    }
    if (count == scales.length) {
      scales = Arrays.copyOf(scales, 2 * count);
      lines = Arrays.copyOf(lines, 2 * count);
    }
    scales[count] = scale;
    lines[count++] = line;
  }

  /** Adds the terms to the first values of the target, and forgets them. */
  public void addTo(double[] target, int length) {
    DoubleKernels.BEST.combine(scales, lines, count, target, length);
    count = 0;
  }
}
