package org.latens.spark.submit;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.latens.core.Run;
import org.latens.labels.Tagger;
import org.latens.spark.internal.Storage;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "train",
    description = "Trains a tagger, which the plain tool can also use.",
    footer =
        "%nExample:%n  spark-submit latens-spark.jar labels train items.parquet --out items.latens")
final class LabelsTrain extends LearningJob {
  @Option(names = "--out", required = true, paramLabel = "MODEL", description = "The model file.")
  private String out;

  @Override
  String execute(SparkSession spark, Run run) throws IOException {
    checkOutputs(spark, List.of(out), inputs());
    Prepared job = prepare(spark, run);
    Tagger tagger = job.learner().fit(job.rows()).tagger();
    Storage storage = new Storage(spark);
    storage.replace(Map.of(out, path -> storage.write(path, tagger::save)));
    return "Wrote a model of " + tagger.labels().size() + " labels to " + out + ".";
  }
}
