package org.latens.network.internal.time;

import java.util.Arrays;
import org.latens.network.internal.data.Vectors;

/** The sums of products of some pairs of rows, and what centring has taken from them. */
@SuppressWarnings("ArrayRecordComponent")
record Sums(double[][] products, int pairs, Loss loss) {
  Sums without(Sums part) {
    double[][] left = Arrays.stream(products).map(double[]::clone).toArray(double[][]::new);
    for (int j = 0; j < left.length; j++) {
      Vectors.add(-1, part.products[j], left[j]);
    }
    Loss lost = new Loss(loss.reach);
    for (int sum = Loss.EARLIER; sum <= Loss.LATER; sum++) {
      lost.add(sum, 1, loss);
      lost.add(sum, -1, part.loss);
    }
    return new Sums(left, pairs - part.pairs, lost);
  }
}
