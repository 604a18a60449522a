package org.latens.spark.submit;

import static org.apache.spark.ml.functions.vector_to_array;
import static org.apache.spark.sql.functions.col;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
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
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.core.Run;
import org.latens.core.internal.Arguments;
import org.latens.labels.Tagger;
import org.latens.spark.TagModel;
import org.latens.spark.internal.Storage;
import org.latens.spark.internal.rows.Schemas;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "predict",
    description = "Scores or tags rows with a model of any method.",
    footer =
        "%nExample:%n  spark-submit latens-spark.jar labels predict items.latens new.parquet --out scores")
final class LabelsPredict extends Job {
  private static final String SCORES = "latens_scores";
  private static final String TAGS = "latens_tags";

  @Parameters(index = "0", paramLabel = "MODEL", description = "A file from train or clean.")
  private String model;

  @Parameters(index = "1", paramLabel = "DATA", description = "Rows, with or without tags.")
  private String data;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The table to write: id, then one column of scores for each label.")
  private String out;

  @Option(
      names = "--top",
      paramLabel = "K",
      description = "Write each row's K best labels instead.")
  private @Nullable Integer top;

  @Option(names = "--sets", description = "Write each row's tag set instead.")
  private boolean sets;

  @Option(
      names = "--features",
      paramLabel = "COLUMN",
      description = "A column of vectors or arrays (default: one named features, else by name).")
  private String features = "features";

  @Override
  String execute(SparkSession spark, Run run) throws IOException {
    if (sets && top != null) {
      throw new InputException("--top and --sets ask for different tables; give one of them");
    }
    checkOutputs(spark, List.of(out), List.of(model, data));
    Storage storage = new Storage(spark);
    Tagger tagger = storage.loadTagger(model);
    List<String> words =
        Stream.concat(tagger.categoryNames().stream(), tagger.textNames().stream()).toList();
    Dataset<Row> rows =
        CsvCells.asNumbers(files.read(spark, data, words), new HashSet<>(tagger.numericNames()));
    Dataset<Row> scored =
        TagModel.of(tagger)
            .setFeaturesCol(features)
            .setScoresCol(SCORES)
            .setPredictionCol(TAGS)
            .transform(files.withIds(rows));
    storage.replace(Map.of(out, files.output(form(scored, tagger.labels()), data)));
    return "Wrote predictions to " + out + ".";
  }

  private Dataset<Row> form(Dataset<Row> scored, List<String> labels) {
    Column id = Schemas.column(files.id()).as("id");
    if (sets) {
      return scored.select(id, col(TAGS).as("tags"));
    }
    if (top != null) {
      return best(scored.select(id, col(SCORES)), labels, Arguments.atLeast("--top", top, 1));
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
