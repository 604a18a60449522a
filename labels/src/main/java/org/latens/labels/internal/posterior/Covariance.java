package org.latens.labels.internal.posterior;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.kernel.DoubleKernels;
import org.latens.core.internal.math.Cholesky;

/**
 * The inverse of I + sum of z z', where each z touches the shared parameters and one label's own.
 * Each label's block is factored by itself, L L', and the shared block after they are all taken out
 * of it (its Schur complement), so the cost is linear in the labels.
 */
final class Covariance {
  /** The variance of each label's sum, and of their total. */
  record Variances(double[] each, double total) {}

  /**
   * One label's part.
   *
   * @param cross for each shared parameter, L^-1 times its column beside the label's block
   * @param ofShared what is left of the label's information on the shared parameters
   */
  private record Block(Cholesky factor, List<double[]> cross, List<double[]> ofShared) {}

  private final int own;
  private final int shared;
  private final List<Block> blocks;
  private final Cholesky ofShared;

  /** {@code terms} has each label's z: its own terms, and then the shared ones. */
  Covariance(int own, int shared, List<Iterable<double[]>> terms, int threads) {
    this.own = own;
    this.shared = shared;
    Block unchecked = block(List.of());
    blocks =
        Parallel.map(
            threads,
            terms.size(),
            label -> terms.get(label).iterator().hasNext() ? block(terms.get(label)) : unchecked);
    double[][] sum = new double[shared][shared];
    for (Block block : blocks) {
      for (int i = 0; i < shared; i++) {
        DoubleKernels.BEST.axpy(1, block.ofShared.get(i), 0, sum[i], 0, shared);
      }
    }
    ofShared = Cholesky.of(sum, 1);
  }

  private Block block(Iterable<double[]> terms) {
    double[][] sums = new double[own + shared][own + shared];
    for (double[] z : terms) {
      for (int i = 0; i < z.length; i++) {
        DoubleKernels.BEST.axpy(z[i], z, 0, sums[i], 0, z.length);
      }
    }
    Cholesky factor =
        Cholesky.of(
            Arrays.stream(sums, 0, own)
                .map(row -> Arrays.copyOf(row, own))
                .toArray(double[][]::new),
            1);
    List<double[]> cross =
        Arrays.stream(sums, own, sums.length)
            .map(row -> factor.halfSolve(Arrays.copyOf(row, own)))
            .toList();
    double[][] left = new double[shared][shared];
    for (int i = 0; i < shared; i++) {
      for (int j = 0; j < shared; j++) {
        left[i][j] = sums[own + i][own + j] - dot(cross.get(i), cross.get(j));
      }
    }
    return new Block(factor, cross, List.of(left));
  }

  /** L^-1 times a label's own terms. */
  double[] ownRoot(int label, double[] terms) {
    return blocks.get(label).factor.halfSolve(terms);
  }

  /** Takes, for each label, what its sum multiplies the shared parameters and its own by. */
  Variances ofSums(double[][] byShared, float[][] byOwn) {
    double[] each = new double[blocks.size()];
    double total = 0;
    double[] totalRoot = new double[shared];
    for (int label = 0; label < each.length; label++) {
      float[] terms = byOwn[label];
      double[] root = ownRoot(label, IntStream.range(0, own).mapToDouble(i -> terms[i]).toArray());
      double[] rest = byShared[label].clone();
      for (int i = 0; i < shared; i++) {
        rest[i] -= dot(blocks.get(label).cross.get(i), root);
      }
      double[] sharedRoot = ofShared.halfSolve(rest);
      each[label] = dot(root, root) + dot(sharedRoot, sharedRoot);
      total += dot(root, root);
      DoubleKernels.BEST.axpy(1, sharedRoot, 0, totalRoot, 0, shared);
    }
    return new Variances(each, total + dot(totalRoot, totalRoot));
  }

  private static double dot(double[] one, double[] other) {
    return DoubleKernels.BEST.dot(one, 0, other, 0, one.length);
  }
}
