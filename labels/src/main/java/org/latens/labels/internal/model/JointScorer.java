package org.latens.labels.internal.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.InputException;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.store.Part;

/** The exact marginals of exp(f.y + sum of w_jk y_j y_k), with linear f and w within blocks. */
public final class JointScorer implements Scorer {
  public static final String KIND = "joint";
  public static final int LARGEST_BLOCK = 12;

  private static final String BLOCK_KIND = "label-block";

  private final LinearScorer margins;
  private final List<int[]> blocks;
  private final List<double[]> couplings;

  public JointScorer(LinearScorer margins, List<int[]> blocks, List<double[]> couplings) {
    int[] covered = blocks.stream().flatMapToInt(Arrays::stream).sorted().toArray();
    if (!Arrays.equals(covered, IntStream.range(0, margins.labels()).toArray())) {
      throw new InputException("the blocks do not hold each label once");
    }
    for (int block = 0; block < blocks.size(); block++) {
      int size = Arguments.between("a block's size", blocks.get(block).length, 1, LARGEST_BLOCK);
      Arguments.sameCount("couplings", couplings.get(block).length, States.pairs(size));
    }
    this.margins = margins;
    this.blocks = List.copyOf(blocks);
    this.couplings = List.copyOf(couplings);
  }

  public static JointScorer read(Part part) {
    part.require(KIND, 1);
    List<Part> blocks = part.parts("blocks");
    blocks.forEach(block -> block.require(BLOCK_KIND, 1));
    if (!(Scorers.read(part.part("margins")) instanceof LinearScorer margins)) {
      throw part.unknown();
    }
    return new JointScorer(
        margins,
        blocks.stream().map(block -> block.ints("labels")).toList(),
        blocks.stream().map(block -> block.doubles("couplings")).toList());
  }

  @Override
  public int labels() {
    return margins.labels();
  }

  @Override
  public FloatBlock score(Rows rows, int threads) {
    FloatBlock scores = margins.margins(rows, threads);
    Parallel.forEach(threads, blocks.size(), block -> toMarginals(block, scores));
    return scores;
  }

  @Override
  public Part toPart() {
    List<Part> parts = new ArrayList<>();
    for (int block = 0; block < blocks.size(); block++) {
      parts.add(
          Part.of(BLOCK_KIND, 1)
              .with("labels", blocks.get(block))
              .with("couplings", couplings.get(block)));
    }
    return Part.of(KIND, 1).with("margins", margins.toPart()).withParts("blocks", parts);
  }

  private void toMarginals(int block, FloatBlock scores) {
    int[] labels = blocks.get(block);
    States states = new States(labels.length, couplings.get(block), 0);
    double[] ifOn = new double[labels.length];
    double[] ifOff = new double[labels.length];
    Arrays.fill(ifOff, 1);
    for (int row = 0; row < scores.rows(); row++) {
      for (int k = 0; k < labels.length; k++) {
        ifOn[k] = States.factor(scores.get(row, labels[k]));
      }
      states.set(ifOn, ifOff);
      double[] marginals = states.marginals();
      for (int k = 0; k < labels.length; k++) {
        scores.set(row, labels[k], (float) marginals[k]);
      }
    }
  }
}
