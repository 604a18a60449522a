package org.latens.spark.submit;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.collect_set;
import static org.apache.spark.sql.functions.when;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.core.Run;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.Names;
import org.latens.spark.TagLearner;
import org.latens.spark.internal.rows.Schemas;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What training and cleaning share: the tagged table, and the learner. */
abstract class LearningJob extends Job {
  private static final String CONFIRMED = "latens_yes";
  private static final String REJECTED = "latens_no";
  private static final String VERIFIED_ID = "latens_verified_id";

  @Parameters(paramLabel = "DATA", description = "Rows with features and candidate tags.")
  String data;

  @Mixin private final TagOptions tags = new TagOptions();

  @Option(
      names = "--top-labels",
      paramLabel = "N",
      description = "Keep the N most frequent labels and the rows that have one.")
  private @Nullable Integer topLabels;

  @Option(
      names = "--features",
      paramLabel = "COLUMN",
      description =
          "A column of vectors or arrays (default: one named features, else all columns).")
  private @Nullable String features;

  @Option(
      names = "--text",
      paramLabel = "COLUMNS",
      split = ",",
      hideParamSyntax = true,
      description = "Columns of free text, used through TF-IDF.")
  private List<String> texts = new ArrayList<>();

  @Option(
      names = "--verified",
      paramLabel = "FILE",
      description = "A table of id,label,verdict, such as a filled-in review sheet.")
  private @Nullable String verified;

  @Option(names = "--method", paramLabel = "M", description = "auto (default), pard or ridge.")
  private String method = "auto";

  @Option(
      names = "--epochs",
      paramLabel = "N",
      description = "Exactly N epochs of one configuration: no search, no early stop.")
  private @Nullable Integer epochs;

  @Option(names = "--hidden", paramLabel = "N", description = "Units in the hidden layer.")
  private @Nullable Integer hiddenUnits;

  @Option(
      names = "--scaling",
      paramLabel = "S",
      description = "standard, min-max, unit-length or none (default: the method's choice).")
  private String scaling = "";

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description = "Fix one of the method's parameters, such as alpha=2. May be repeated.")
  private List<String> parameters = new ArrayList<>();

  @Option(
      names = "--shards",
      paramLabel = "N",
      description = "How many tasks train at once (default: one per 50,000 rows, up to 64).")
  private int shards;

  /** A learner with its rows, and the way from cleaned rows back to the input's columns. */
  record Prepared(TagLearner learner, Dataset<Row> rows, UnaryOperator<Dataset<Row>> asInput) {}

  final List<String> inputs() {
    return verified == null ? List.of(data) : List.of(data, verified);
  }

  final Prepared prepare(SparkSession spark, Run run) {
    TagLearner learner = learner(run);
    List<String> spelt = Stream.concat(tags.possibleNames().stream(), texts.stream()).toList();
    Dataset<Row> input = files.read(spark, data, spelt);
    TagOptions.Tagged tagged = tags.find(files.withIds(files.withCategories(input)));
    learner.setLabels(tagged.labels().toArray(String[]::new));
    chooseFeatures(learner, input.schema(), tagged.columns());
    Dataset<Row> rows = tagged.table();
    if (verified != null) {
      Column sameRow = Schemas.column(files.id()).cast("string").equalTo(col(VERIFIED_ID));
      rows = rows.join(verdicts(spark, verified), sameRow, "left");
      learner.setConfirmedCol(CONFIRMED).setRejectedCol(REJECTED);
    }
    return new Prepared(
        learner,
        rows,
        cleaned -> Schemas.select(tagged.rewrite().apply(cleaned), Schemas.names(input.schema())));
  }

  private TagLearner learner(Run run) {
    return new TagLearner()
        .setMonitor(run.monitor())
        .setSeed(run.seed())
        .setIdCol(files.id())
        .setTagsCol(TagOptions.ARRAYS)
        .setMethod(method)
        .setScaling(scaling)
        .setParameters(parameters.toArray(String[]::new))
        .setNumShards(shards)
        .setEpochs(epochs == null ? 0 : Arguments.atLeast("--epochs", epochs, 1))
        .setHiddenUnits(hiddenUnits == null ? -1 : Arguments.atLeast("--hidden", hiddenUnits, 0))
        .setTopLabels(topLabels == null ? 0 : Arguments.atLeast("--top-labels", topLabels, 1));
  }

  private void chooseFeatures(TagLearner learner, StructType schema, List<String> tagColumns) {
    List<String> words = TableFiles.match("--text", texts, schema);
    learner.setTextCols(words.toArray(String[]::new));
    List<StructField> others =
        files.remaining(schema, Stream.concat(tagColumns.stream(), words.stream()).toList());
    String vector = features == null ? "features" : features;
    if (features != null
        || others.stream()
            .anyMatch(f -> f.name().equals(vector) && Schemas.isVector(f.dataType()))) {
      Schemas.require(schema, "feature column", vector);
      learner.setFeaturesCol(vector);
      List<String> unused =
          others.stream().map(StructField::name).filter(n -> !n.equals(vector)).toList();
      if (!unused.isEmpty()) {
        notice(
            "the features are in \""
                + vector
                + "\", so these are left out: "
                + Names.quote(unused));
      }
      return;
    }
    List<String> columns = TableFiles.plain(others, this);
    if (columns.isEmpty() && words.isEmpty()) {
      throw new InputException(
          data + " has no feature columns; for a column of vectors or arrays, give --features");
    }
    learner.setFeaturesCol("").setInputCols(columns.toArray(String[]::new));
  }

  private static Dataset<Row> verdicts(SparkSession spark, String path) {
    Column answer = CsvCells.map(col("verdict"), cell -> verdict(path, cell), DataTypes.StringType);
    return TableFiles.readRecords(spark, path, "id", "label", "verdict")
        .withColumn("verdict", answer)
        .where(col("verdict").notEqual(""))
        .groupBy(col("id").as(VERIFIED_ID))
        .agg(labelsWith("yes").as(CONFIRMED), labelsWith("no").as(REJECTED));
  }

  private static Column labelsWith(String verdict) {
    return collect_set(when(col("verdict").equalTo(verdict), col("label")));
  }

  private static String verdict(String path, String cell) {
    String word = cell.strip().toLowerCase(Locale.ROOT);
    if (!List.of("yes", "no", "").contains(word)) {
      throw new InputException(
          path + ": column \"verdict\" holds \"" + cell + "\"; write yes or no, or leave it empty");
    }
    return word;
  }
}
