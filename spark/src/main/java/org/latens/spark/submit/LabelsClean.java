package org.latens.spark.submit;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.latens.core.InputException;
import org.latens.core.Run;
import org.latens.core.internal.Arguments;
import org.latens.labels.Tagger;
import org.latens.spark.TagCleaning;
import org.latens.spark.internal.Storage;
import org.latens.spark.internal.rows.Schemas;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "clean",
    description = "Says which of the given tags are false, and trains a tagger.",
    footer =
        "%nExample:%n  spark-submit latens-spark.jar labels clean items.parquet --out out/items")
final class LabelsClean extends LearningJob {
  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder for review, cleaned, model.latens and summary.json.")
  private String out;

  @Option(
      names = "--cut",
      paramLabel = "P",
      description = "The cleaned table drops the tags less probable than this (default: 0.5).")
  private double cut = 0.5;

  @Override
  String execute(SparkSession spark, Run run) throws IOException {
    Arguments.between("--cut", cut, 0.0, 1.0);
    String review = files.outputIn(out, "review", data);
    String cleaned = files.outputIn(out, "cleaned", data);
    String model = out + "/model.latens";
    checkOutputs(spark, List.of(review, cleaned, model), inputs());
    Storage storage = new Storage(spark);
    if (storage.isFile(review)) {
      throw new InputException(
          review + " is not from Spark and may hold verdicts; move it, or give another --out");
    }
    Prepared job = prepare(spark, run);
    try (TagCleaning cleaning = job.learner().clean(job.rows())) {
      Tagger tagger = cleaning.model().tagger();
      long tags = cleaning.review().count();
      long dropped = cleaning.review().where(Schemas.column("probability").lt(cut)).count();
      Map<String, Object> entries = new LinkedHashMap<>();
      entries.put("settings", tagger.settings());
      entries.put("choices", tagger.choices());
      entries.put("tags", tags);
      entries.put("cut", cut);
      entries.put("tags_dropped", dropped);
      Map<String, Storage.Output> outputs = new LinkedHashMap<>();
      outputs.put(review, files.output(cleaning.review(), data));
      outputs.put(cleaned, files.output(job.asInput().apply(cleaning.cleaned(cut)), data));
      outputs.put(model, path -> storage.write(path, tagger::save));
      outputs.put(out + "/summary.json", summary(spark, entries));
      storage.replace(outputs);
      return dropped + " of " + tags + " tags look false. See " + review + ".";
    }
  }
}
