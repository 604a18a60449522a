package org.latens.spark.cluster;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.when;
import static org.latens.spark.cluster.ClusterChecks.format;
import static org.latens.spark.cluster.ClusterChecks.require;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.labels.Cleaner;
import org.latens.labels.Cleaning;
import org.latens.labels.Learner;
import org.latens.labels.Quality;
import org.latens.labels.Tagger;
import org.latens.spark.Catalogue;
import org.latens.spark.Frames;
import org.latens.spark.Sample;
import org.latens.spark.TagCleaning;
import org.latens.spark.TagLearner;
import org.latens.spark.TagModel;

/** Training, scoring and cleaning on the cluster, against one machine. */
final class LabelChecks {
  private static final int ROWS = 6000;
  private static final int SHARDS = 4;
  private static final double TOLERANCE = 0.01;
  private static final Catalogue CATALOGUE = new Catalogue(24, 8);
  private static final Sample TRAINING = CATALOGUE.sample(0, ROWS);
  private static final Sample TEST = CATALOGUE.sample(ROWS, 4000);

  private final SparkSession spark;
  private final Dataset<Row> rows;

  LabelChecks(SparkSession spark) {
    this.spark = spark;
    this.rows = CATALOGUE.frame(spark, ROWS, 3);
  }

  String predictions() {
    Tagger tagger = Learner.named("pard").withHiddenUnits(32).withEpochs(1).fit(TRAINING.data());
    Dataset<Row> scored = TagModel.of(tagger).transform(Frames.of(spark, TEST.data(), 3));
    Matrix scores = tagger.predict(TEST.data().features());
    require(Arrays.deepEquals(Frames.scores(scored), Frames.arrays(scores)), "the scores differ");
    LabelSets expected = tagger.tag(scores);
    List<Row> tags = scored.select("prediction").collectAsList();
    for (int row = 0; row < scores.rows(); row++) {
      require(tags.get(row).getList(0).equals(List.of(Frames.tags(expected, row))), "tags differ");
    }
    return "the same bits in " + scores.rows() + " rows";
  }

  String accuracy(String method) {
    double alone = TEST.averagePrecision(Learner.named(method).fit(TRAINING.data()));
    double shared = TEST.averagePrecision(learner(method).fit(rows).tagger());
    String measured = format("average precision %.4f against %.4f", shared, alone);
    require(shared >= alone - TOLERANCE, measured);
    return measured;
  }

  String cleaning() {
    Cleaning alone = Cleaner.defaults().withLearner(Learner.named("ridge")).clean(TRAINING.data());
    try (TagCleaning cleaning = learner("ridge").clean(rows)) {
      List<Row> review = cleaning.review().collectAsList();
      require(review.size() == alone.tags().size(), "the sheet has " + review.size() + " tags");
      String measured = format("AUC %.4f against %.4f", TRAINING.auc(review), TRAINING.auc(alone));
      require(TRAINING.auc(review) >= TRAINING.auc(alone) - TOLERANCE, measured);
      return measured;
    }
  }

  /** Too many rows for one block. A quarter of the tags are left out, and some rows come twice. */
  String goldRowsAndCopies() {
    int count = 51_000;
    int copies = 500;
    Sample all = CATALOGUE.sample(0, count);
    LabelSets candidates = all.data().candidates();
    Random random = new Random(1);
    List<Row> table = new ArrayList<>();
    Set<String> lost = new HashSet<>();
    double given = 0;
    double trueTags = 0;
    for (int row = 0; row < count; row++) {
      int item = row < count - copies ? row : count - 1 - row;
      double[] values = all.data().features().numeric().row(item);
      values[0] += item == row || row % 2 == 0 ? 0 : 0.001;
      List<String> tags =
          Stream.of(Frames.tags(candidates, item))
              .filter(tag -> random.nextDouble() < 0.75)
              .toList();
      String[] truth = Frames.tags(all.truth(), item);
      String id = String.valueOf(row);
      Stream.of(truth).filter(tag -> !tags.contains(tag)).forEach(tag -> lost.add(id + tag));
      given += tags.size();
      trueTags += truth.length;
      table.add(
          RowFactory.create(
              id, Vectors.dense(values), tags.toArray(), row % 170 == 0 ? truth : null));
    }
    Dataset<Row> frame =
        spark.createDataFrame(
            JavaSparkContext.fromSparkContext(spark.sparkContext()).parallelize(table, 16),
            Frames.TAGGED.add("gold", "array<string>"));
    try (TagCleaning cleaning = learner("ridge").setGoldCol("gold").clean(frame)) {
      List<Row> likely = cleaning.missing().where("probability > 0.5").collectAsList();
      double right =
          likely.stream().filter(tag -> lost.contains(tag.getString(0) + tag.getString(1))).count();
      long listed = cleaning.duplicates().count();
      double falseShare = 1 - (trueTags - lost.size()) / given;
      double missingShare = lost.size() / trueTags;
      Quality quality = cleaning.quality();
      String measured =
          quality
              + format(
                  " Truly %.3f and %.3f; %.0f of %.0f likely missing tags are true; %.0f copies",
                  falseShare, missingShare, right, likely.size(), (double) listed);
      require(
          quality.checkedRows() == 300
              && covers(quality.falseShare(), falseShare)
              && covers(quality.missingShare(), missingShare),
          measured);
      require(
          right > 0.5 * likely.size() && right > 0.1 * lost.size() && listed == 2L * copies,
          measured);
      return measured;
    }
  }

  private static boolean covers(Quality.Share share, double actual) {
    return share.low() <= actual && actual <= share.high() && share.high() - share.low() < 0.1;
  }

  String emptyPartitionsAndNulls() {
    TagLearner learner = learner("pard").setEpochs(1);
    TagModel model = learner.fit(rows);
    Tagger again = learner.fit(Frames.withEmptyPartitions(rows.repartition(2))).tagger();
    require(Arrays.equals(Frames.bytes(model.tagger()), Frames.bytes(again)), "the models differ");
    Dataset<Row> holed =
        rows.withColumn("features", when(col("id").notEqual("7"), col("features")));
    require(model.transform(holed).where("scores is null").count() == 1, "a null row has scores");
    try {
      learner.fit(holed);
    } catch (InputException e) {
      require(e.getMessage().contains("\"features\""), e.getMessage());
      return "the same model; " + e.getMessage();
    }
    throw new AssertionError("a null vector was trained on");
  }

  /** Even as floats, the features are larger than the heap. */
  String largerThanTheDriver() {
    Catalogue wide = new Catalogue(256, 8);
    long heap = Runtime.getRuntime().maxMemory();
    long count = heap * 11 / 10 / (Float.BYTES * (long) wide.features());
    Tagger tagger = learner("auto").setEpochs(1).fit(wide.frame(spark, count, 8)).tagger();
    Sample test = wide.sample(count, 2000);
    double shared = test.averagePrecision(tagger);
    double fewRows = test.averagePrecision(Learner.named("ridge").fit(wide.sample(0, 5000).data()));
    String measured =
        format(
            "%.0f rows, %.0f MB as doubles, heap %.0f MB; average precision %.4f, against %.4f from 5,000 rows",
            (double) count,
            (double) count * wide.features() * Double.BYTES / 1e6,
            (double) heap / 1e6,
            shared,
            fewRows);
    require(shared > fewRows, measured);
    return measured;
  }

  /** The input comes out of a shuffle, so the rows that are computed again change their order. */
  String killedWorker(WorkerKiller killer) {
    Dataset<Row> shuffled = CATALOGUE.frame(spark, 4L * ROWS, 3).repartition(4, col("id"));
    TagLearner learner = learner("pard").setEpochs(3);
    byte[] undisturbed = Frames.bytes(learner.fit(shuffled).tagger());
    learner.setMonitor(
        new Monitor() {
          @Override
          public void notice(Notice notice) {}

          @Override
          public void progress(String stage, long done, long total) {
            if (done == 1) {
              killer.arm();
            }
          }
        });
    byte[] disturbed = Frames.bytes(learner.fit(shuffled).tagger());
    require(killer.hasKilled() && killer.failedTasks() > 0, "no task died with a worker");
    require(Arrays.equals(undisturbed, disturbed), "the model files differ");
    return "the same model file, after " + killer.failedTasks() + " failed task(s)";
  }

  private static TagLearner learner(String method) {
    return new TagLearner().setMethod(method).setNumShards(SHARDS);
  }
}
