package org.latens.bench.speed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.network.Network;
import org.latens.network.NetworkLearner;
import org.latens.network.study.EdgeScores;
import org.latens.network.study.Pair;
import org.latens.network.study.Simulation.Kind;

/**
 * The whole default fit, communities and their number included, against huge's node-wise path
 * alone. The methods differ, so the check is that our edges are as good as the best on that path.
 */
final class DefaultNetworkWorkload extends NetworkWorkload {
  private static final String EDGES = "edges.txt";
  private static final double F1_ALLOWANCE = 0.01;

  private List<Pair> truth = List.of();

  DefaultNetworkWorkload() {
    super("default-network", blocks(Kind.GAUSSIAN, 1000, 2000));
  }

  @Override
  public void writeInput(Path data, Path folder) throws IOException {
    super.writeInput(data, folder);
    List<Pair> edges = design.withRows(1).draw(Run.defaults()).edges();
    Files.write(
        folder.resolve(EDGES), edges.stream().map(e -> e.first() + " " + e.second()).toList());
  }

  @Override
  public Supplier<double[]> load(Path folder, int threads) throws IOException {
    truth =
        Files.readAllLines(folder.resolve(EDGES)).stream()
            .map(line -> line.split(" ", 2))
            .map(ends -> Pair.of(ends[0], ends[1]))
            .toList();
    return super.load(folder, threads);
  }

  @Override
  double[] answer(Table table, Run run) {
    Network network = NetworkLearner.defaults().fit(table, run);
    return new double[] {
      EdgeScores.of(Pair.edgesOf(network), truth).f1(), network.communityCount()
    };
  }

  @Override
  public List<Peer> peers() {
    return List.of(new Peer("huge, path alone", "network.R", List.of("best-f1", "0.25")));
  }

  @Override
  public Agreement compare(double[] ours, double[] theirs) {
    return new Agreement(
        ours[0] >= theirs[0] - F1_ALLOWANCE,
        String.format(
            Locale.ROOT,
            "edge F1 %.3f with %.0f of %d communities; the path's best F1 is %.3f",
            ours[0],
            ours[1],
            design.communities(),
            theirs[0]));
  }
}
