package org.latens.bench.network;

import java.util.List;
import org.latens.core.Table;
import org.latens.network.study.Pair;

/** A table and its true edges. */
record Planted(Table table, List<Pair> edges) {
  static String name(int variable) {
    return "v" + (1000 + variable);
  }
}
