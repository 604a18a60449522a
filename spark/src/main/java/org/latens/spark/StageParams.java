package org.latens.spark;

import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.latens.spark.internal.rows.Scoring;

/** The parameters that a {@link TagLearner} hands on to its {@link TagModel}. */
final class StageParams {
  private StageParams() {}

  static Param<String> featuresCol(Params stage) {
    return new Param<>(stage, "featuresCol", "a vector, or an array of numbers, for each row");
  }

  static Param<String> scoresCol(Params stage) {
    return new Param<>(stage, "scoresCol", "output: a vector of scores by label; empty for none");
  }

  static Param<String> predictionCol(Params stage) {
    return new Param<>(stage, "predictionCol", "output: an array of tags; empty for none");
  }

  static void setDefaults(Params stage) {
    stage.setDefault(featuresCol(stage), "features");
    stage.setDefault(scoresCol(stage), "scores");
    stage.setDefault(predictionCol(stage), "prediction");
  }

  static Scoring scoring(Params stage) {
    return new Scoring(
        stage.getOrDefault(featuresCol(stage)),
        stage.getOrDefault(scoresCol(stage)),
        stage.getOrDefault(predictionCol(stage)));
  }
}
