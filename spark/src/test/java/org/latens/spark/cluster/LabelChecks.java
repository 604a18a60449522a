package org.latens.spark.cluster;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.when;
import static org.latens.spark.cluster.ClusterChecks.format;
import static org.latens.spark.cluster.ClusterChecks.require;

import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Monitor;
import org.latens.labels.Cleaner;
import org.latens.labels.Cleaning;
import org.latens.labels.Learner;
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
          public void notice(String message) {}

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
