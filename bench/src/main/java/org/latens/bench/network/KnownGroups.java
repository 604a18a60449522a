package org.latens.bench.network;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.latens.bench.Measured;
import org.latens.bench.Peers;
import org.latens.core.Monitor;
import org.latens.core.Table;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
import org.latens.io.TextRecord;
import org.latens.network.Level;
import org.latens.network.Network;
import org.latens.network.study.CommunityScores;
import org.latens.network.study.Cover;

/** A public data set whose variables have known groups, and the NMI of partitions against them. */
record KnownGroups(Path file, Table table, Cover groups) {
  /** Instruments written with several scales. */
  static final List<String> QUESTIONNAIRES =
      List.of(
          "ability",
          "bdibai",
          "ecr",
          "epi",
          "holzinger",
          "hsq",
          "intel",
          "msscq",
          "sd3",
          "wenchuan");

  static final List<String> OTHERS =
      List.of("rse", "bfi", "spi", "senate", "stocks", "newscounts", "autism");

  private static final int LOUVAIN_SEEDS = 20;

  static KnownGroups read(Path data, String name) {
    Path folder = data.resolve("network");
    Map<String, List<String>> groups = new HashMap<>();
    for (TextRecord line :
        DataFiles.readRecords(folder.resolve(name + "_groups.csv"), List.of("variable", "group"))) {
      groups.put(line.get("variable"), List.of(line.get("group")));
    }
    Path file = folder.resolve(name + ".csv");
    return new KnownGroups(
        file,
        DataFiles.readTable(file, ReadOptions.defaults(), Monitor.SILENT),
        Cover.ofMemberships(groups));
  }

  double ofMain(Network network) {
    return nmi(Cover.of(network));
  }

  double ofBestLevel(Network network) {
    return network.levels().stream().mapToDouble(this::of).max().orElseThrow();
  }

  /** The mean NMI of each of R's algorithms, "louvain" and "walktrap". */
  Map<String, Double> ofPeers() throws IOException, InterruptedException {
    List<String> command = Peers.command("communities.R", file.toString(), "" + LOUVAIN_SEEDS);
    return Measured.run(command, 1).output().stream()
        .map(line -> List.of(line.split(" ")))
        .collect(
            Collectors.groupingBy(
                words -> words.get(0),
                Collectors.averagingDouble(words -> of(words.subList(1, words.size())))));
  }

  private double of(Level level) {
    Map<String, List<Integer>> found = new HashMap<>();
    table.names().forEach(name -> found.put(name, level.community(name).stream().boxed().toList()));
    return nmi(Cover.ofMemberships(found));
  }

  private double of(List<String> groupOfColumn) {
    Map<String, List<String>> found = new HashMap<>();
    table.names().forEach(name -> found.put(name, List.of(groupOfColumn.get(found.size()))));
    return nmi(Cover.ofMemberships(found));
  }

  private double nmi(Cover found) {
    return CommunityScores.of(found, groups).nmi();
  }
}
