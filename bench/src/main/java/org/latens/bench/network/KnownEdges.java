package org.latens.bench.network;

import java.nio.file.Path;
import java.util.List;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
import org.latens.network.NetworkLearner;
import org.latens.network.study.EdgeScores;
import org.latens.network.study.Pair;

/** The default fit of a public data set against its accepted edges. */
final class KnownEdges {
  private KnownEdges() {}

  static EdgeScores score(Path data, String name, Run run) {
    Path folder = data.resolve("network");
    Table table =
        DataFiles.readTable(folder.resolve(name + ".csv"), ReadOptions.defaults(), Monitor.SILENT);
    List<Pair> known =
        DataFiles.readRecords(folder.resolve(name + "_edges.csv"), List.of("from", "to")).stream()
            .map(line -> Pair.of(line.get("from"), line.get("to")))
            .toList();
    return EdgeScores.of(Pair.edgesOf(NetworkLearner.defaults().fit(table, run)), known);
  }
}
