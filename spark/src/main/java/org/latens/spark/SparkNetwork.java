package org.latens.spark;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.latens.core.Run;
import org.latens.network.Centrality;
import org.latens.network.Edge;
import org.latens.network.Membership;
import org.latens.network.Network;
import org.latens.network.NetworkLearner;
import org.latens.network.Variable;
import org.latens.spark.internal.cluster.Causes;
import org.latens.spark.internal.rows.SparkTable;

/**
 * A network that was fitted to a DataFrame, with its edges and communities as DataFrames.
 *
 * <pre>{@code
 * NetworkLearner learner = NetworkLearner.defaults().withFamily(Family.GAUSSIAN);
 * SparkNetwork.fit(learner, table, Run.defaults()).edges().show();
 * }</pre>
 */
public final class SparkNetwork {
  /** Beside the rows, the driver holds their serialized copy and Spark's own state. */
  private static final double HEAP_SHARE_FOR_ROWS = 0.4;

  private static final StructType EDGES =
      StructType.fromDDL(
          "`from` string, `to` string, weight double, probability double,"
              + " stability double, weight_low double, weight_high double");
  private static final StructType COMMUNITIES =
      StructType.fromDDL(
          "variable string, community int, also_in array<int>, shares array<double>,"
              + " stability double");

  private static final StructType CONTRASTS =
      StructType.fromDDL(
          "measure string, a string, b string, difference double, low double, high double");

  private final SparkSession spark;
  private final Network network;

  private SparkNetwork(SparkSession spark, Network network) {
    this.spark = spark;
    this.network = network;
  }

  /**
   * Fits a table with one row for each sample, whose columns hold numbers, booleans or text, and
   * null or NaN where a value is missing. Gaussian columns are summed where the rows are, however
   * many there are. Other families need the table to fit on the driver and on each executor.
   *
   * @throws org.latens.core.InputException if the data or the settings cannot be used
   */
  public static SparkNetwork fit(NetworkLearner learner, Dataset<?> table, Run run) {
    SparkTable rows = new SparkTable(table.toDF(), HEAP_SHARE_FOR_ROWS);
    Network network = Causes.unwrapped(() -> learner.fit(rows, run));
    return new SparkNetwork(table.sparkSession(), network);
  }

  /** The whole result, as one machine gives it. */
  public Network network() {
    return network;
  }

  /** As {@link #edges(double)}, for a probability of 0.5 or more. */
  public Dataset<Row> edges() {
    return edges(0.5);
  }

  /**
   * The edges, strongest first: {@code from}, {@code to}, {@code weight} and {@code probability},
   * then {@code stability}, {@code weight_low} and {@code weight_high} from resamples. What a fit
   * does not have is null.
   */
  public Dataset<Row> edges(double minProbability) {
    return spark.createDataFrame(
        network.edges(minProbability).stream().map(SparkNetwork::row).toList(), EDGES);
  }

  /**
   * One row for each variable: {@code variable}, {@code community} (from 1, or null), the arrays
   * {@code also_in} and {@code shares}, and {@code stability}, which is null without resamples.
   */
  public Dataset<Row> communities() {
    return spark.createDataFrame(
        network.memberships().stream().map(SparkNetwork::row).toList(), COMMUNITIES);
  }

  /**
   * One row for each variable: {@code variable}, then its community at {@code level_1} and any
   * finer levels, or null.
   */
  public Dataset<Row> levels() {
    StructType schema = new StructType().add("variable", "string");
    for (int level = 1; level <= network.levels().size(); level++) {
      schema = schema.add("level_" + level, "int");
    }
    return spark.createDataFrame(network.variables().stream().map(this::row).toList(), schema);
  }

  /**
   * One row for each variable: {@code variable}, then each {@link Centrality} and {@code
   * predictability}, each followed by its interval's {@code _low} and {@code _high}. What a fit
   * does not have is null.
   */
  public Dataset<Row> variables() {
    StructType schema = new StructType().add("variable", "string");
    for (Object name :
        Stream.concat(Stream.of(Centrality.values()), Stream.of("predictability")).toList()) {
      schema =
          schema
              .add(name.toString(), "double")
              .add(name + "_low", "double")
              .add(name + "_high", "double");
    }
    return spark.createDataFrame(
        network.variables().stream().map(SparkNetwork::measures).toList(), schema);
  }

  /**
   * {@link Network#contrasts}: {@code measure}, {@code a}, {@code b}, {@code difference}, {@code
   * low} and {@code high}.
   */
  public Dataset<Row> contrasts(double minProbability) {
    return spark.createDataFrame(
        network.contrasts(minProbability).stream()
            .map(
                pair ->
                    RowFactory.create(
                        pair.measure(),
                        pair.a(),
                        pair.b(),
                        pair.difference(),
                        pair.interval().lower(),
                        pair.interval().upper()))
            .toList(),
        CONTRASTS);
  }

  private static Row measures(Variable variable) {
    List<@Nullable Object> cells = new ArrayList<>(List.of(variable.name()));
    for (Centrality centrality : Centrality.values()) {
      add(variable.centrality(centrality), variable.interval(centrality), cells);
    }
    add(variable.predictability(), variable.predictabilityInterval(), cells);
    return RowFactory.create(cells.toArray());
  }

  private static void add(
      OptionalDouble value, Optional<Edge.Interval> range, List<@Nullable Object> cells) {
    cells.add(orNull(value));
    cells.add(range.map(Edge.Interval::lower).orElse(null));
    cells.add(range.map(Edge.Interval::upper).orElse(null));
  }

  private Row row(Variable variable) {
    Stream<@Nullable Integer> communities =
        network.levels().stream().map(level -> orNull(level.community(variable.name())));
    return RowFactory.create(Stream.concat(Stream.of(variable.name()), communities).toArray());
  }

  private static Row row(Edge edge) {
    return RowFactory.create(
        edge.from(),
        edge.to(),
        edge.weight(),
        orNull(edge.probability()),
        orNull(edge.stability()),
        edge.interval().map(Edge.Interval::lower).orElse(null),
        edge.interval().map(Edge.Interval::upper).orElse(null));
  }

  private static Row row(Membership member) {
    return RowFactory.create(
        member.variable(),
        orNull(member.community()),
        member.alsoIn().toArray(),
        member.shares().toArray(),
        orNull(member.stability()));
  }

  private static @Nullable Integer orNull(OptionalInt value) {
    return value.isPresent() ? value.getAsInt() : null;
  }

  private static @Nullable Double orNull(OptionalDouble value) {
    return value.isPresent() ? value.getAsDouble() : null;
  }
}
