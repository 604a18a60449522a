package org.latens.spark.submit;

import static org.apache.spark.sql.functions.col;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.latens.core.Run;
import org.latens.network.Network;
import org.latens.network.NetworkLearner;
import org.latens.options.internal.FitOptions;
import org.latens.options.internal.GroupsFile;
import org.latens.options.internal.TypesFile;
import org.latens.spark.SparkNetwork;
import org.latens.spark.internal.Storage;
import org.latens.spark.internal.rows.Schemas;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "fit",
    description =
        "Learns the direct dependencies among columns, and their overlapping communities.",
    footer =
        "%nExample:%n  spark-submit latens-spark.jar network fit sensors.parquet --family gaussian --out out")
final class NetworkFit extends Job {
  @Mixin private final FitOptions options = new FitOptions();

  @Override
  String execute(SparkSession spark, Run run) throws IOException {
    options.check();
    TableFiles files = new TableFiles(spark, options.data, options.table);

    String edges = files.outputIn(options.out, "edges");
    String members = files.outputIn(options.out, "communities");
    String levels = files.outputIn(options.out, "levels");
    String variables = files.outputIn(options.out, "variables");
    String contrasts = files.outputIn(options.out, "contrasts");
    checkOutputs(
        spark,
        List.of(edges, members, levels, variables, contrasts, options.out + "/summary.json"),
        List.of(options.data));
    TypesFile types =
        options.model.readTypes(file -> SideTables.readWhole(spark, file, TypesFile::read));
    NetworkLearner learner = options.model.toLearner(types);
    if (options.groups != null) {
      learner = learner.withGroups(SideTables.readWhole(spark, options.groups, GroupsFile::read));
    }
    options.table.categories.addAll(types.ordered());
    InputTable table = files.read(Map.of());
    List<String> columns = new ArrayList<>(table.remaining(List.of()));
    List<String> named = options.model.namedColumns(types);
    table.names().stream()
        .filter(
            name -> named.contains(name) && (name.equals(table.id) || table.holdsRowNames(name)))
        .forEach(columns::add);
    InputTable.Typed typed = table.detect(table.rows, columns, List.of(), this);
    SparkNetwork fit =
        SparkNetwork.fit(learner, Schemas.select(typed.rows(), typed.columns()), run);
    Network network = fit.network();
    Map<String, Storage.Output> outputs = new LinkedHashMap<>();
    outputs.put(edges, files.output(edges(fit).coalesce(1)));
    outputs.put(members, files.output(communities(fit).coalesce(1)));
    outputs.put(levels, files.output(fit.levels().coalesce(1)));
    outputs.put(variables, files.output(fit.variables().coalesce(1)));
    // Written even if empty, so that no earlier fit's contrasts stay beside these edges.
    outputs.put(contrasts, files.output(fit.contrasts(options.minProbability).coalesce(1)));
    outputs.put(options.out + "/summary.json", summary(spark, network.summary()));
    new Storage(spark).replace(outputs);
    return "Edges: "
        + network.edges(options.minProbability).size()
        + ". Communities: "
        + network.communityCount()
        + ". See "
        + options.out
        + ".";
  }

  /** In the columns of the command line's edges.csv. */
  private Dataset<Row> edges(SparkNetwork fit) {
    Dataset<Row> edges = fit.edges(options.minProbability);
    return options.model.resamples > 0
        ? edges
        : edges.drop("stability", "weight_low", "weight_high");
  }

  /** In the columns of the command line's communities.csv. */
  private Dataset<Row> communities(SparkNetwork fit) {
    List<Column> columns =
        new ArrayList<>(List.of(col("variable"), col("community"), col("also_in")));
    for (int k = 0; k < fit.network().communityCount(); k++) {
      columns.add(col("shares").getItem(k).as("share_" + (k + 1)));
    }
    if (options.model.resamples > 0) {
      columns.add(col("stability"));
    }
    return fit.communities().select(columns.toArray(Column[]::new));
  }
}
