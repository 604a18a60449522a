package org.latens.bench.network;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.latens.core.Table;
import org.latens.network.study.Cover;
import org.latens.network.study.Pair;
import org.latens.network.study.SimulatedData;

/**
 * A table, and what is known of its network.
 *
 * @param unjudged pairs that count neither as true nor as false
 */
record Planted(
    Table table, @Nullable List<Pair> edges, Set<Pair> unjudged, @Nullable Cover groups) {

  Planted(Table table, List<Pair> edges) {
    this(table, edges, Set.of(), null);
  }

  static Planted of(SimulatedData data) {
    return new Planted(data.table(), data.edges(), Set.of(), data.communities());
  }

  Planted withTable(Table other) {
    return new Planted(other, edges, unjudged, groups);
  }

  static String name(int variable) {
    return "v" + (1000 + variable);
  }
}
