package org.latens.network.internal.lasso;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.latens.core.internal.kernel.DoubleKernels;

/**
 * One node's mean negative log-likelihood as a function of its coefficients on a growing working
 * set of columns. A node has {@code width} outputs, and coefficient {@code c width + j} joins its
 * c-th column to output j. Unpenalised columns come first.
 *
 * <p>Every family is scaled so that, with no edges, its gradient is a correlation and its curvature
 * is 1. One penalty then means the same for all nodes.
 */
abstract class Regression {
  static final DoubleKernels KERNELS = DoubleKernels.BEST;

  /** Arrays are padded with zeros to a multiple of this, which spares the kernels their tails. */
  private static final int PADDING = 8;

  final int node;
  final int width;

  /** The number of unpenalised coefficients. */
  final int free;

  int size;
  double[] coefficients = {};
  double[] gradient = {};

  /** The Hessian at the last refresh, which may lie some steps back. */
  double[][] curvature = {};

  /** The solver's proposed coefficients, and the quadratic model's gradient there. */
  double[] proposal = {};

  double[] proposalGradient = {};

  private double loss;
  private int differentiated;
  private int curved;

  Regression(int node, int width, int free) {
    this.node = node;
    this.width = width;
    this.free = free;
  }

  /** Adds a design column to the working set, with coefficients of 0. */
  abstract void add(int column);

  /** The loss at the coefficients. The derivatives below refer to the last call of this. */
  abstract double computeLoss();

  /** Fills the gradient from the given coefficient on. */
  abstract void computeGradient(int from);

  /** Fills the curvature's rows and columns from the given one on; from 0 it starts afresh. */
  abstract void computeCurvature(int from);

  /** Writes the gradient for every design column, for one output. */
  abstract void fullGradient(int output, double[] values);

  /** Minus twice the log-likelihood, but for a constant, with the support refitted unpenalised. */
  abstract double refitDeviance();

  /** The slope of the node's natural parameter for each unit of a coefficient. */
  abstract double slopeScale();

  /** Makes room for one more column's coefficients. */
  final void grow() {
    size += width;
    if (size > coefficients.length) {
      int capacity = 2 * paddedSize();
      coefficients = Arrays.copyOf(coefficients, capacity);
      gradient = Arrays.copyOf(gradient, capacity);
      proposal = new double[capacity];
      proposalGradient = new double[capacity];
      curvature = enlarged(curvature, capacity);
    }
  }

  final int paddedSize() {
    return (size + PADDING - 1) / PADDING * PADDING;
  }

  final double loss() {
    return loss;
  }

  /** To be called whenever the coefficients have changed. */
  final void evaluate() {
    loss = computeLoss();
    differentiated = 0;
  }

  final void updateGradient() {
    computeGradient(differentiated);
    differentiated = size;
  }

  final void updateCurvature(boolean afresh) {
    if (afresh || curved < size) {
      computeCurvature(afresh ? 0 : curved);
      curved = size;
    }
  }

  /** The positions of the coefficients that are unpenalised or not 0. */
  final int[] support() {
    return IntStream.range(0, size).filter(i -> i < free || coefficients[i] != 0).toArray();
  }

  static double[][] enlarged(double[][] square, int capacity) {
    double[][] larger = new double[capacity][];
    for (int i = 0; i < capacity; i++) {
      larger[i] = i < square.length ? Arrays.copyOf(square[i], capacity) : new double[capacity];
    }
    return larger;
  }
}
