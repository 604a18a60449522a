package org.latens.spark.submit;

import static org.apache.spark.sql.functions.col;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.core.Run;
import org.latens.core.internal.Arguments;
import org.latens.network.Family;
import org.latens.network.Method;
import org.latens.network.Network;
import org.latens.network.NetworkLearner;
import org.latens.network.Selection;
import org.latens.spark.SparkNetwork;
import org.latens.spark.internal.Spelling;
import org.latens.spark.internal.Storage;
import org.latens.spark.internal.rows.Schemas;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "fit",
    description =
        "Learns the direct dependencies among columns, and their overlapping communities.",
    footer =
        "%nExample:%n  spark-submit latens-spark.jar network fit sensors.parquet --family gaussian --out out")
final class NetworkFit extends Job {
  @Parameters(paramLabel = "DATA", description = "A table with one row for each sample.")
  private String data;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder for edges, communities and summary.json.")
  private String out;

  @Option(
      names = "--method",
      paramLabel = "M",
      description = "posterior (default), em, lasso or glasso.")
  private Method method = Method.POSTERIOR;

  @Option(
      names = "--family",
      paramLabel = "F",
      description = "auto (default), gaussian (any number of rows), rank, binary or poisson.")
  private Family family = Family.AUTO;

  @Option(names = "--types", paramLabel = "FILE", description = "A table of variable,type.")
  private @Nullable String typesFile;

  @Option(
      names = "--covariates",
      paramLabel = "COLUMNS",
      split = ",",
      hideParamSyntax = true,
      description = "Adjust for these without making them nodes.")
  private List<String> covariates = new ArrayList<>();

  @Option(names = "--offset", paramLabel = "COLUMN", description = "Each row's depth, or total.")
  private @Nullable String offset;

  @Option(
      names = "--communities",
      paramLabel = "K",
      description = "auto (default), a number, or 0.")
  private String communities = "auto";

  @Option(names = "--penalty", paramLabel = "L", description = "A fixed penalty.")
  private @Nullable Double penalty;

  @Option(names = "--path", paramLabel = "N", description = "The number of penalties to try.")
  private @Nullable Integer pathLength;

  @Option(
      names = "--min-ratio",
      paramLabel = "R",
      description = "The least penalty over the largest.")
  private @Nullable Double minRatio;

  @Option(names = "--select", paramLabel = "S", description = "ebic (default), stars or cv.")
  private Selection selection = Selection.EBIC;

  @Option(names = "--resamples", paramLabel = "B", description = "Refit B bootstrap samples.")
  private int resamples;

  @Option(
      names = "--min-probability",
      paramLabel = "P",
      description = "List the edges at least this probable (default: 0.5).")
  private double minProbability = 0.5;

  @Override
  String execute(SparkSession spark, Run run) throws IOException {
    Arguments.between("--min-probability", minProbability, 0.0, 1.0);
    String edges = files.outputIn(out, "edges", data);
    String members = files.outputIn(out, "communities", data);
    checkOutputs(spark, List.of(edges, members), List.of(data));
    NetworkLearner learner = learner().withTypes(types(spark));
    Dataset<Row> table = files.withCategories(files.read(spark, data, List.of()));
    List<String> columns = TableFiles.plain(files.remaining(table.schema(), List.of()), this);
    SparkNetwork fit = SparkNetwork.fit(learner, Schemas.select(table, columns), run);
    Network network = fit.network();
    Map<String, Storage.Output> outputs = new LinkedHashMap<>();
    outputs.put(edges, files.output(edges(fit).coalesce(1), data));
    outputs.put(members, files.output(communities(fit).coalesce(1), data));
    outputs.put(out + "/summary.json", summary(spark, network.summary()));
    new Storage(spark).replace(outputs);
    return "Edges: "
        + network.edges(minProbability).size()
        + ". Communities: "
        + network.communityCount()
        + ". See "
        + out
        + ".";
  }

  private NetworkLearner learner() {
    NetworkLearner learner =
        NetworkLearner.defaults()
            .withMethod(method)
            .withFamily(family)
            .withCovariates(covariates)
            .withSelection(selection)
            .withResamples(resamples);
    learner = offset == null ? learner : learner.withOffset(offset);
    learner = penalty == null ? learner : learner.withPenalty(penalty);
    learner = pathLength == null ? learner : learner.withPathLength(pathLength);
    learner = minRatio == null ? learner : learner.withMinRatio(minRatio);
    if (!communities.matches("auto|\\d{1,9}")) {
      throw new InputException("--communities takes auto or a whole number, but is " + communities);
    }
    return communities.equals("auto")
        ? learner
        : learner.withCommunities(Integer.parseInt(communities));
  }

  private Map<String, Family> types(SparkSession spark) {
    Map<String, Family> types = new TreeMap<>();
    if (typesFile != null) {
      for (Row row : TableFiles.readRecords(spark, typesFile, "variable", "type").collectAsList()) {
        types.put(
            String.valueOf(row.get(0)),
            Spelling.constant(Family.class, String.valueOf(row.get(1))));
      }
    }
    return types;
  }

  /** In the columns of the command line's edges.csv. */
  private Dataset<Row> edges(SparkNetwork fit) {
    Dataset<Row> edges = fit.edges(minProbability);
    return resamples > 0 ? edges : edges.drop("stability", "weight_low", "weight_high");
  }

  /** In the columns of the command line's communities.csv. */
  private Dataset<Row> communities(SparkNetwork fit) {
    List<Column> columns =
        new ArrayList<>(List.of(col("variable"), col("community"), col("also_in")));
    for (int k = 0; k < fit.network().communityCount(); k++) {
      columns.add(col("shares").getItem(k).as("share_" + (k + 1)));
    }
    if (resamples > 0) {
      columns.add(col("stability"));
    }
    return fit.communities().select(columns.toArray(Column[]::new));
  }
}
