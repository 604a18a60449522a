package org.latens.labels.internal.methods.joint;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.LabelSets;
import org.latens.core.Run;
import org.latens.labels.internal.graph.LabelNetwork;
import org.latens.network.Edge;
import org.latens.network.Network;

/** Splits the labels into blocks small enough to sum over. */
final class LabelBlocks {
  private LabelBlocks() {}

  /**
   * Joins labels of one community along the label network's edges, strongest first, for as long as
   * the block stays within {@code largest}. Every label is in exactly one block.
   */
  static List<int[]> find(LabelSets sets, int largest, Run run) {
    int[] blockOf = IntStream.range(0, sets.labels()).toArray();
    if (largest > 1) {
      LabelNetwork.fit(sets, run).ifPresent(found -> join(found, sets.names(), largest, blockOf));
    }
    List<int[]> blocks = new ArrayList<>();
    for (int block : Arrays.stream(blockOf).distinct().toArray()) {
      blocks.add(members(blockOf, block));
    }
    return blocks;
  }

  private static void join(Network network, List<String> names, int largest, int[] blockOf) {
    for (Edge edge : network.edges()) {
      int kept = blockOf[names.indexOf(edge.from())];
      int[] joining = members(blockOf, blockOf[names.indexOf(edge.to())]);
      boolean together =
          network
              .membership(edge.from())
              .community()
              .equals(network.membership(edge.to()).community());
      if (together && members(blockOf, kept).length + joining.length <= largest) {
        for (int label : joining) {
          blockOf[label] = kept;
        }
      }
    }
  }

  private static int[] members(int[] blockOf, int block) {
    return IntStream.range(0, blockOf.length).filter(label -> blockOf[label] == block).toArray();
  }
}
