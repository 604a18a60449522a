package org.latens.spark.submit;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.collect_set;
import static org.apache.spark.sql.functions.when;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.latens.core.InputException;
import org.latens.core.Run;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.Names;
import org.latens.options.internal.LearnerOptions;
import org.latens.options.internal.LearningOptions;
import org.latens.review.VerdictWords;
import org.latens.spark.TagLearner;
import org.latens.spark.internal.rows.Schemas;

/** What training and cleaning share: the tagged table, and the learner. */
final class TaggedInput {
  private static final String CONFIRMED = "latens_yes";
  private static final String REJECTED = "latens_no";
  private static final String VERIFIED_ID = "latens_verified_id";

  private final LearningOptions options;
  private final Run run;
  final TableFiles files;

  TaggedInput(LearningOptions options, Run run) {
    this.run = run;
    this.options = options;
    this.files = new TableFiles(options.table);
  }

  /** A learner with its rows, and the way from cleaned rows back to the input's columns. */
  record Prepared(TagLearner learner, Dataset<Row> rows, UnaryOperator<Dataset<Row>> asInput) {}

  List<String> paths() {
    return Stream.concat(Stream.of(options.data), Stream.ofNullable(options.verified)).toList();
  }

  Prepared prepare(SparkSession spark) {
    TagLearner learner = learner();
    TagColumns tags = new TagColumns(options.tags);
    List<String> spelt =
        Stream.concat(tags.possibleNames().stream(), options.tags.textColumns.stream()).toList();
    Dataset<Row> input = files.read(spark, options.data, spelt);
    TagColumns.Tagged tagged = tags.find(files.withIds(files.withCategories(input)));
    learner.setLabels(tagged.labels().toArray(String[]::new));
    chooseFeatures(learner, input.schema(), tagged.columns());
    Dataset<Row> rows = tagged.table();
    if (options.verified != null) {
      Column sameRow = Schemas.column(files.id()).cast("string").equalTo(col(VERIFIED_ID));
      rows = rows.join(verdicts(spark, options.verified), sameRow, "left");
      learner.setConfirmedCol(CONFIRMED).setRejectedCol(REJECTED);
    }
    return new Prepared(
        learner,
        rows,
        cleaned -> Schemas.select(tagged.rewrite().apply(cleaned), Schemas.names(input.schema())));
  }

  private TagLearner learner() {
    LearnerOptions given = options.learner;
    Integer top = options.tags.topLabels;
    return new TagLearner()
        .setMonitor(run.monitor())
        .setSeed(run.seed())
        .setIdCol(files.id())
        .setTagsCol(TagColumns.ARRAYS)
        .setMethod(given.toLearner().method())
        .setScaling(given.scaling == null ? "" : given.scaling.name())
        .setParameters(
            given.parameters.entrySet().stream().map(String::valueOf).toArray(String[]::new))
        .setNumShards(Arguments.atLeast("--shards", given.shards, 0))
        .setEpochs(given.epochs == null ? 0 : given.epochs)
        .setHiddenUnits(given.hiddenUnits == null ? -1 : given.hiddenUnits)
        .setTopLabels(top == null ? 0 : Arguments.atLeast("--top-labels", top, 1));
  }

  private void chooseFeatures(TagLearner learner, StructType schema, List<String> tagColumns) {
    List<String> words = TableFiles.match("--text", options.tags.textColumns, schema);
    learner.setTextCols(words.toArray(String[]::new));
    List<StructField> others =
        files.remaining(schema, Stream.concat(tagColumns.stream(), words.stream()).toList());
    String features = options.tags.features;
    String vector = features == null ? "features" : features;
    if (features != null
        || others.stream()
            .anyMatch(f -> f.name().equals(vector) && Schemas.isVector(f.dataType()))) {
      Schemas.require(schema, "feature column", vector);
      learner.setFeaturesCol(vector);
      List<String> unused =
          others.stream().map(StructField::name).filter(n -> !n.equals(vector)).toList();
      if (!unused.isEmpty()) {
        run.monitor()
            .notice(
                "the features are in \""
                    + vector
                    + "\", so these are left out: "
                    + Names.quote(unused));
      }
      return;
    }
    List<String> columns = TableFiles.plain(others, run.monitor());
    if (columns.isEmpty() && words.isEmpty()) {
      throw new InputException(
          options.data
              + " has no feature columns; for a column of vectors or arrays, give --features");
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
    try {
      return VerdictWords.parse(cell).map(isTrue -> isTrue ? "yes" : "no").orElse("");
    } catch (InputException e) {
      throw new InputException(path + ": " + e.getMessage(), e);
    }
  }
}
