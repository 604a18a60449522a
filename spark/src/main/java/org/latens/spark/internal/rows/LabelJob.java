package org.latens.spark.internal.rows;

import java.util.function.Function;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.labels.Tagger;
import org.latens.labels.internal.cluster.Choice;
import org.latens.labels.internal.cluster.ClusterLearner;
import org.latens.labels.internal.cluster.Packed;
import org.latens.spark.internal.cluster.Causes;
import org.latens.spark.internal.cluster.Sessions;

/** One training or cleaning on a cluster, from a DataFrame to a model. */
public final class LabelJob {

  private static final StructType REVIEW =
      new StructType()
          .add("id", DataTypes.StringType, false)
          .add("label", DataTypes.StringType, false)
          .add("probability", DataTypes.DoubleType, false)
          .add("verdict", DataTypes.StringType, true);

  /** A model, and the unsorted review sheet, which is computed and cached. */
  public record Cleaned(Packed<Tagger> tagger, Dataset<Row> review) {}

  private final Dataset<?> data;
  private final SparkCorpus.Request request;
  private final ClusterLearner learner;
  private final Run run;

  public LabelJob(Dataset<?> data, SparkCorpus.Request request, Choice choice, Monitor monitor) {
    Sessions.requireClassic(data.sparkSession());
    this.data = data;
    this.request = request;
    this.learner = new ClusterLearner(choice);
    this.run = Run.defaults().withSeed(choice.seed()).withMonitor(monitor);
  }

  public Packed<Tagger> train() {
    return withCorpus(corpus -> learner.train(corpus, run.monitor()));
  }

  public Cleaned clean() {
    return withCorpus(
        corpus -> {
          ClusterLearner.Cleaned cleaned = learner.clean(corpus, run.monitor());
          JavaRDD<Row> tags =
              corpus
                  .mapLargeBlocks(cleaned.judge())
                  .map(
                      tag ->
                          RowFactory.create(
                              tag.id(), tag.label(), tag.probability(), tag.verdict()));
          Dataset<Row> review = data.sparkSession().createDataFrame(tags, REVIEW).persist();
          run.monitor().progress("judging tags", 0, 1);
          review.count();
          run.monitor().progress("judging tags", 1, 1);
          return new Cleaned(cleaned.tagger(), review);
        });
  }

  private <T> T withCorpus(Function<SparkCorpus, T> job) {
    return Causes.unwrapped(
        () -> {
          try (SparkCorpus corpus = SparkCorpus.of(data, request, learner, run)) {
            return job.apply(corpus);
          }
        });
  }
}
