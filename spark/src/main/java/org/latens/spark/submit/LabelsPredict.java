package org.latens.spark.submit;

import static org.apache.spark.ml.functions.vector_to_array;
import static org.apache.spark.sql.functions.col;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.latens.core.Run;
import org.latens.io.internal.table.ClusterCells.Kind;
import org.latens.labels.Tagger;
import org.latens.options.internal.PredictOptions;
import org.latens.spark.TagModel;
import org.latens.spark.internal.Storage;
import org.latens.spark.internal.rows.Schemas;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "predict",
    description = "Scores or tags rows with a model of any method.",
    footer =
        "%nExample:%n  spark-submit latens-spark.jar labels predict items.latens new.parquet --out scores")
final class LabelsPredict extends Job {
  private static final String SCORES = "latens_scores";
  private static final String TAGS = "latens_tags";

  @Mixin private final PredictOptions options = new PredictOptions();

  @Override
  String execute(SparkSession spark, Run run) throws IOException {
    options.check();
    checkOutputs(spark, List.of(options.out), List.of(options.model, options.data));
    Storage storage = new Storage(spark);
    Tagger tagger = storage.loadTagger(options.model).get();
    TableFiles files = new TableFiles(spark, options.data, options.table);
    InputTable table = files.read(tagger.reading());
    Map<String, Kind> kinds = new HashMap<>();
    tagger.numericNames().forEach(name -> kinds.put(name, Kind.NUMBER));
    tagger.categoryNames().forEach(name -> kinds.put(name, Kind.CATEGORY));
    tagger.textNames().forEach(name -> kinds.put(name, Kind.TEXT));
    Dataset<Row> read = table.readAs(table.withIds(), kinds);
    boolean inColumns = Set.copyOf(List.of(read.columns())).containsAll(tagger.numericNames());
    Dataset<Row> scored =
        TagModel.of(tagger)
            .setFeaturesCol(
                options.tags.features != null
                    ? table.require("feature column", options.tags.features)
                    : inColumns ? "" : table.find("features"))
            .setScoresCol(SCORES)
            .setPredictionCol(TAGS)
            .transform(read);
    storage.replace(Map.of(options.out, files.output(form(scored, table.id, tagger.labels()))));
    return "Wrote predictions to " + options.out + ".";
  }

  private Dataset<Row> form(Dataset<Row> scored, String idColumn, List<String> labels) {
    Column id = Schemas.column(idColumn).as("id");
    if (options.sets) {
      return scored.select(id, col(TAGS).as("tags"));
    }
    if (options.top != null) {
      return best(scored.select(id, col(SCORES)), labels, options.top);
    }
    Stream<Column> scores =
        IntStream.range(0, labels.size()).mapToObj(k -> col(SCORES).getItem(k).as(labels.get(k)));
    return scored
        .select(id, vector_to_array(col(SCORES), "float32").as(SCORES))
        .select(Stream.concat(Stream.of(col("id")), scores).toArray(Column[]::new));
  }

  /** Each row's best labels, ties in the model's order. */
  private static Dataset<Row> best(Dataset<Row> scores, List<String> labels, int count) {
    StructType schema =
        new StructType()
            .add(scores.schema().apply(0))
            .add("rank", DataTypes.IntegerType)
            .add("label", DataTypes.StringType)
            .add("score", DataTypes.FloatType);
    FlatMapFunction<Row, Row> ranked =
        row -> {
          double[] values = row.get(1) instanceof Vector vector ? vector.toArray() : new double[0];
          List<Row> lines = new ArrayList<>();
          IntStream.range(0, values.length)
              .boxed()
              .sorted(Comparator.comparingDouble(label -> -values[label]))
              .limit(count)
              .forEachOrdered(
                  k ->
                      lines.add(
                          RowFactory.create(
                              row.get(0), lines.size() + 1, labels.get(k), (float) values[k])));
          return lines.iterator();
        };
    return scores.flatMap(ranked, Encoders.row(schema));
  }
}
