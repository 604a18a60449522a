package org.latens.spark.submit;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.collect_set;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.when;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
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

  private static final String TAGS = "latens_tags";

  /** A row's cells as the file has them, for writing it again. */
  private static final String CELLS = "latens_cells";

  final TagLearner learner;
  final Dataset<Row> rows;

  private final LearningOptions options;
  private final Run run;
  private final TableFiles files;
  private final InputTable table;
  private final TagColumns tags;

  /** The columns whose numbers must stay text, as 007 must. */
  private final List<String> spelt = new ArrayList<>();

  TaggedInput(SparkSession spark, TableFiles files, LearningOptions options, Run run) {
    this.options = options;
    this.run = run;
    this.files = files;
    this.learner = learner(options, run);
    this.table = files.read();
    this.tags = TagColumns.find(table, options.tags);
    learner.setIdCol(table.id).setLabels(tags.labels().toArray(String[]::new));
    Column cells = struct(table.names().stream().map(Schemas::column).toArray(Column[]::new));
    Dataset<Row> read =
        withFeatures(table.withIds().withColumn(TAGS, tags.arrays()).withColumn(CELLS, cells));
    if (options.verified != null) {
      Column sameRow = Schemas.column(table.id).cast("string").equalTo(col(VERIFIED_ID));
      read = read.join(verdicts(spark, options.verified), sameRow, "left");
      learner.setConfirmedCol(CONFIRMED).setRejectedCol(REJECTED);
    }
    this.rows = read;
  }

  static List<String> paths(LearningOptions options) {
    return Stream.concat(Stream.of(options.data), Stream.ofNullable(options.verified)).toList();
  }

  /** Rows whose tags a cleaning has changed, in the input's columns and spelling. */
  Dataset<Row> asInput(Dataset<Row> changed) {
    Dataset<Row> cells = tags.rewrite(changed.select(CELLS + ".*", TAGS), col(TAGS));
    return files.typedForOutput(cells.drop(TAGS), spelt);
  }

  private static TagLearner learner(LearningOptions options, Run run) {
    LearnerOptions given = options.learner;
    Integer top = options.tags.topLabels;
    return new TagLearner()
        .setMonitor(run.monitor())
        .setSeed(run.seed())
        .setTagsCol(TAGS)
        .setMethod(given.toLearner().method())
        .setScaling(given.scaling == null ? "" : given.scaling.name())
        .setParameters(
            given.parameters.entrySet().stream().map(String::valueOf).toArray(String[]::new))
        .setNumShards(Arguments.atLeast("--shards", given.shards, 0))
        .setEpochs(given.epochs == null ? 0 : given.epochs)
        .setHiddenUnits(given.hiddenUnits == null ? -1 : given.hiddenUnits)
        .setTopLabels(top == null ? 0 : Arguments.atLeast("--top-labels", top, 1));
  }

  private Dataset<Row> withFeatures(Dataset<Row> tagged) {
    List<String> texts = table.match("--text", options.tags.textColumns);
    List<String> others =
        table.remaining(Stream.concat(tags.names().stream(), texts.stream()).toList());
    String given = options.tags.features;
    String vector = given == null ? table.find("features") : table.require("feature column", given);
    boolean inVector =
        given != null
            || (others.contains(vector)
                && Schemas.isVector(tagged.schema().apply(vector).dataType()));
    List<String> unused = others.stream().filter(name -> !name.equals(vector)).toList();
    if (inVector && !unused.isEmpty()) {
      run.monitor()
          .notice(
              "the features are in \"%s\", so these are left out: %s"
                  .formatted(vector, Names.quote(unused)));
    }
    InputTable.Typed typed =
        table.detect(tagged, inVector ? List.of() : others, texts, run.monitor());
    if (!inVector && typed.columns().isEmpty() && texts.isEmpty()) {
      throw new InputException(
          options.data
              + " has no feature columns; for a column of vectors or arrays, give --features");
    }
    learner
        .setFeaturesCol(inVector ? vector : "")
        .setInputCols(typed.columns().toArray(String[]::new))
        .setTextCols(texts.toArray(String[]::new));
    spelt.add(table.id);
    spelt.addAll(texts);
    spelt.addAll(tags.labels().isEmpty() ? tags.names() : List.of());
    typed.columns().stream()
        .filter(name -> !Schemas.isNumber(typed.rows().schema().apply(name).dataType()))
        .forEach(spelt::add);
    return typed.rows();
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
