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
import org.latens.options.internal.CleanOptions;
import org.latens.spark.TagCleaning;
import org.latens.spark.internal.Storage;
import org.latens.spark.internal.rows.Schemas;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "clean",
    description = "Says which of the given tags are false, and trains a tagger.",
    footer =
        "%nExample:%n  spark-submit latens-spark.jar labels clean items.parquet --out out/items")
final class LabelsClean extends Job {
  @Mixin private final CleanOptions options = new CleanOptions();

  @Override
  String execute(SparkSession spark, Run run) throws IOException {
    TableFiles files = new TableFiles(spark, options.data, options.table);

    Arguments.between("--cut", options.cut, 0.0, 1.0);
    String review = files.outputIn(options.out, "review");
    String cleaned = files.outputIn(options.out, "cleaned");
    String model = options.out + "/model.latens";
    checkOutputs(spark, List.of(review, cleaned, model), TaggedInput.paths(options));
    Storage storage = new Storage(spark);
    if (storage.isFile(review)) {
      throw new InputException(
          review + " is not from Spark and may hold verdicts; move it, or give another --out");
    }
    TaggedInput input = new TaggedInput(spark, files, options, run);
    try (TagCleaning cleaning = input.learner.clean(input.rows)) {
      Tagger tagger = cleaning.model().tagger();
      long tags = cleaning.review().count();
      long dropped = cleaning.review().where(Schemas.column("probability").lt(options.cut)).count();
      Map<String, Object> entries = new LinkedHashMap<>();
      entries.put("settings", tagger.settings());
      entries.put("choices", tagger.choices());
      entries.put("tags", tags);
      entries.put("cut", options.cut);
      entries.put("tags_dropped", dropped);
      Map<String, Storage.Output> outputs = new LinkedHashMap<>();
      outputs.put(review, files.output(cleaning.review()));
      outputs.put(cleaned, files.output(input.asInput(cleaning.cleaned(options.cut))));
      outputs.put(model, path -> storage.write(path, tagger::save));
      outputs.put(options.out + "/summary.json", summary(spark, entries));
      storage.replace(outputs);
      return dropped + " of " + tags + " tags look false. See " + review + ".";
    }
  }
}
