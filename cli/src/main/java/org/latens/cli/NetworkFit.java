package org.latens.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.core.internal.Arguments;
import org.latens.export.ResultFolder;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
import org.latens.network.Family;
import org.latens.network.Network;
import org.latens.network.NetworkLearner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "fit",
    description =
        "Learns the direct dependencies among columns, and their overlapping communities.",
    footer = {
      "%nExamples:",
      "  latens network fit examples/survey.csv --out out/survey",
      "  latens network fit genes.tsv --transpose --offset total --resamples 100 --out out/genes"
    })
final class NetworkFit extends Job {
  private static final List<String> TABLES =
      List.of("edges.csv", "communities.csv", "variables.csv");

  @Parameters(paramLabel = "DATA", description = "A table with one row for each sample.")
  private Path data;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder for the results.")
  private Path out;

  @Option(
      names = "--samples",
      paramLabel = "N",
      description = "DATA is a correlation matrix from N rows.")
  private @Nullable Long samples;

  @Option(names = "--transpose", description = "DATA has one row for each variable.")
  private boolean transpose;

  @Option(
      names = "--min-probability",
      paramLabel = "P",
      description = "List the edges at least this probable (default: 0.5).")
  private double minProbability = 0.5;

  @Mixin private final NetworkOptions model = new NetworkOptions();
  @Mixin private final TableOptions table = new TableOptions();

  @Override
  void execute(Run run) throws IOException {
    Arguments.between("--min-probability", minProbability, 0.0, 1.0);
    Map<String, Family> types = model.readTypes();
    NetworkLearner learner = model.toLearner(types);
    Destinations.checkFolder(out, TABLES, List.of(data));
    NetworkTables.refuseToReplaceTruth(out);
    ReadOptions options = table.toReadOptions(model.namedColumns(types)).withTransposed(transpose);
    Network network;
    double read;
    if (samples == null) {
      TimedSource<Table> batches =
          new TimedSource<>(DataFiles.streamTable(data, options, run.monitor()));
      double opening = lap();
      network = learner.fit(batches, run);
      read = opening + batches.seconds();
      discount(batches.seconds());
    } else {
      Table matrix = DataFiles.readTable(data, options, run.monitor());
      read = lap();
      network = learner.fitCorrelations(matrix, samples, run);
    }
    described(ResultFolder.of(network, minProbability), data, run, read).writeTo(out);
    long shared =
        network.memberships().stream().filter(member -> !member.alsoIn().isEmpty()).count();
    conclude(
        "Variables: "
            + network.variables().size()
            + ". Edges: "
            + network.edges(minProbability).size()
            + ". Communities: "
            + network.communityCount()
            + ". Variables in more than one: "
            + shared
            + ". Open "
            + out.resolve("report.html")
            + ".");
  }
}
