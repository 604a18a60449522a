package org.latens.network.internal.glasso;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.Parallel;
import org.latens.network.internal.selection.Fit.Gap;

/**
 * Minimises -log det K + tr(S K) + penalty sum |K_jk| for a falling sequence of penalties. The
 * problem falls exactly into the connected parts of the graph |S_jk| > penalty (Witten, Friedman
 * and Simon, 2011), and each part starts from its solution at the penalty before.
 */
public final class GraphicalLasso {
  /** Whether the sum includes j = k. */
  public enum Diagonal {
    FREE,
    PENALISED
  }

  private final double[][] correlations;
  private final Diagonal diagonal;
  private final int threads;
  private final @Nullable Precision start;
  private List<Block> blocks = List.of();

  /** S must be positive semi-definite with a unit diagonal. It is only read. */
  public GraphicalLasso(
      double[][] correlations, Diagonal diagonal, @Nullable Precision start, int threads) {
    this.correlations = correlations;
    this.diagonal = diagonal;
    this.start = start;
    this.threads = threads;
  }

  /** The largest correlation in size: the least penalty that gives no edge. */
  public static double largestPenalty(double[][] correlations) {
    double largest = 0;
    for (int j = 0; j < correlations.length; j++) {
      for (int k = 0; k < j; k++) {
        largest = Math.abs(correlations[j][k]) > largest ? Math.abs(correlations[j][k]) : largest;
      }
    }
    return largest;
  }

  /** Solves for a penalty above 0, and no larger than that of the call before. */
  public Precision solve(double penalty, double tolerance, boolean withDeterminant) {
    regroup(penalty);
    double variance = diagonal == Diagonal.FREE ? 1 : 1 + penalty;
    List<Gap> gaps =
        Parallel.map(
            threads,
            blocks.size(),
            i -> blocks.get(i).solve(penalty, variance, tolerance, threads));
    Neighbourhood[] columns = new Neighbourhood[correlations.length];
    Gap worst = new Gap(0, 0);
    double logDeterminant = withDeterminant ? 0 : Double.NaN;
    for (int i = 0; i < blocks.size(); i++) {
      Block block = blocks.get(i);
      for (int j = 0; j < block.members.length; j++) {
        columns[block.members[j]] = block.column(j);
      }
      worst = gaps.get(i).size() > worst.size() ? gaps.get(i) : worst;
      logDeterminant += withDeterminant ? block.logDeterminant(threads) : 0;
    }
    return new Precision(penalty, Arrays.asList(columns), worst, logDeterminant);
  }

  private void regroup(double penalty) {
    int[] partOf = new int[correlations.length];
    List<int[]> parts = connectedParts(penalty, partOf);
    List<List<Block>> earlier = new ArrayList<>();
    parts.forEach(part -> earlier.add(new ArrayList<>()));
    blocks.forEach(block -> earlier.get(partOf[block.members[0]]).add(block));
    blocks =
        IntStream.range(0, parts.size()).mapToObj(i -> join(parts.get(i), earlier.get(i))).toList();
  }

  private Block join(int[] members, List<Block> earlier) {
    if (earlier.size() == 1) {
      return earlier.get(0);
    }
    Block block = new Block(members, correlations);
    earlier.forEach(block::absorb);
    if (earlier.isEmpty() && start != null) {
      block.startFrom(start);
    }
    return block;
  }

  /** A breadth-first search that looks only at the columns not yet reached. */
  private List<int[]> connectedParts(double penalty, int[] partOf) {
    int[] order = IntStream.range(0, partOf.length).toArray();
    List<int[]> parts = new ArrayList<>();
    for (int first = 0, reached = 1; first < order.length; first = reached++) {
      for (int visit = first; visit < reached; visit++) {
        partOf[order[visit]] = parts.size();
        reached = reach(correlations[order[visit]], penalty, order, reached);
      }
      parts.add(Arrays.stream(order, first, reached).sorted().toArray());
    }
    return parts;
  }

  private static int reach(double[] row, double penalty, int[] order, int from) {
    int reached = from;
    for (int i = from; i < order.length; i++) {
      int column = order[i];
      if (Math.abs(row[column]) > penalty) {
        order[i] = order[reached];
        order[reached++] = column;
      }
    }
    return reached;
  }
}
