package org.latens.labels.internal.methods.ridge;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatKernels;
import org.latens.core.internal.kernel.FloatProducts;
import org.latens.core.internal.math.ConjugateGradients;
import org.latens.labels.internal.data.Blocks;
import org.latens.labels.internal.methods.Training;

/**
 * The equations of rows that are kept in many places, pooled from each place's own. For parts of n
 * and m rows whose means differ by d, C'C = C1'C1 + C2'C2 + d d' n m / (n + m), and likewise C'S.
 */
public final class PooledEquations implements Serializable {
  private static final long serialVersionUID = 1;

  /** C'C is found this many columns at a time, which bounds the buffers. */
  private static final int COLUMNS_AT_ONCE = 256;

  private final int features;
  private final int labels;
  private final double[] featureMeans;
  private final double[] labelMeans;
  private final double[] diagonal;
  private final double[] rightSide;

  /** Empty if there are too many features to store it. */
  private final float[] gram;

  private long rows;

  /** The equations of one part, which may have no rows. */
  public PooledEquations(Training part) {
    features = part.rows().columns();
    labels = part.labels();
    rows = part.count();
    featureMeans = new double[features];
    labelMeans = new double[labels];
    diagonal = new double[features];
    rightSide = new double[Math.multiplyExact(features, labels)];
    gram = new float[storesGram(features) ? features * features : 0];
    if (rows > 0) {
      copy(Equations.of(part, 1));
    }
  }

  /** About how much memory the equations take. */
  public static double bytes(int features, int labels) {
    return features * (8.0 * labels + (storesGram(features) ? 4.0 * features : 0));
  }

  /** Pools other rows with these, and returns this. */
  public PooledEquations merge(PooledEquations other) {
    double share = (double) other.rows / (double) Math.max(1, rows + other.rows);
    double weight = (double) rows * share;
    double[] featureGaps = moveTowards(featureMeans, other.featureMeans, share);
    double[] labelGaps = moveTowards(labelMeans, other.labelMeans, share);
    for (int j = 0; j < features; j++) {
      double gap = weight * featureGaps[j];
      diagonal[j] += other.diagonal[j] + gap * featureGaps[j];
      for (int k = 0, i = j * labels; k < labels; k++, i++) {
        rightSide[i] += other.rightSide[i] + gap * labelGaps[k];
      }
      for (int k = 0, i = j * features; k < features && gram.length > 0; k++, i++) {
        gram[i] += (float) (other.gram[i] + gap * featureGaps[k]);
      }
    }
    rows += other.rows;
    return this;
  }

  public float[] featureMeans() {
    return Blocks.floats(featureMeans);
  }

  /** One part's term of C'C directions, where C is centred on the means of all parts. */
  public static float[] product(Training part, float[] pooledMeans, float[] directions) {
    int features = pooledMeans.length;
    FloatBlock given = FloatBlock.of(directions, features, part.labels());
    FloatBlock product = FloatBlock.zeros(features, part.labels());
    if (part.count() > 0) {
      Equations own = Equations.of(part, 1);
      own.scatter().product().multiply(given, product);
      FloatBlock gap = FloatBlock.of(own.featureMeans().clone(), features, 1);
      FloatKernels.BEST.axpy(-1, pooledMeans, 0, gap.data(), 0, features);
      FloatBlock along = FloatBlock.zeros(1, part.labels());
      FloatProducts.multiply(gap.transposed(), given, along, 1);
      for (int j = 0; j < features; j++) {
        float scale = part.count() * gap.get(j, 0);
        FloatKernels.BEST.axpy(
            scale, along.data(), 0, product.data(), product.index(j, 0), part.labels());
      }
    }
    return product.data();
  }

  /** For the solver. Where C'C is not stored, {@code sumOfProducts} sums each {@link #product}. */
  public Equations toEquations(UnaryOperator<float[]> sumOfProducts, int threads) {
    ConjugateGradients.Operator scatter =
        gram.length > 0
            ? Scatter.stored(diagonal, FloatBlock.of(gram, features, features), threads)
            : new ConjugateGradients.Operator(
                diagonal,
                (block, out) ->
                    System.arraycopy(
                        sumOfProducts.apply(block.data()), 0, out.data(), 0, features * labels));
    FloatBlock right = FloatBlock.of(Blocks.floats(rightSide), features, labels);
    return new Equations(rows, featureMeans(), Blocks.floats(labelMeans), scatter, right);
  }

  private static boolean storesGram(int features) {
    return features <= Scatter.MOST_STORED_COLUMNS;
  }

  private void copy(Equations own) {
    Arrays.setAll(featureMeans, j -> own.featureMeans()[j]);
    Arrays.setAll(labelMeans, k -> own.labelMeans()[k]);
    Arrays.setAll(diagonal, j -> own.scatter().diagonal()[j]);
    Arrays.setAll(rightSide, i -> own.rightSide().data()[i]);
    for (int from = 0; from < features && gram.length > 0; from += COLUMNS_AT_ONCE) {
      int count = Math.min(COLUMNS_AT_ONCE, features - from);
      FloatBlock units = FloatBlock.zeros(features, count);
      for (int k = 0; k < count; k++) {
        units.set(from + k, k, 1);
      }
      FloatBlock columns = FloatBlock.zeros(features, count);
      own.scatter().product().multiply(units, columns);
      for (int j = 0; j < features; j++) {
        System.arraycopy(columns.data(), j * count, gram, j * features + from, count);
      }
    }
  }

  /** Moves the means a share of the way to the others, and returns how far apart they were. */
  private static double[] moveTowards(double[] means, double[] others, double share) {
    double[] gaps = new double[means.length];
    for (int i = 0; i < means.length; i++) {
      gaps[i] = others[i] - means[i];
      means[i] += share * gaps[i];
    }
    return gaps;
  }
}
