package org.latens.spark;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.param.StringArrayParam;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.core.Monitor;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.Choices;
import org.latens.labels.Scaling;
import org.latens.labels.Tagger;
import org.latens.labels.Task;
import org.latens.labels.internal.cluster.Choice;
import org.latens.labels.internal.cluster.Packed;
import org.latens.spark.internal.rows.FeatureColumns;
import org.latens.spark.internal.rows.LabelJob;
import org.latens.spark.internal.rows.Schemas;
import org.latens.spark.internal.rows.SparkCorpus;
import org.latens.spark.internal.rows.TaggedColumns;

/**
 * Turns a {@link TagLearner}'s parameters into a job on one schema, and its result into a stage.
 */
final class LearnerJob {
  private final TagLearner learner;
  private final StructType schema;
  private final FeatureColumns features;

  LearnerJob(TagLearner learner, StructType schema) {
    this.learner = learner;
    this.schema = schema;
    this.features =
        FeatureColumns.toLearn(
            schema,
            text(learner.featuresCol()),
            list(learner.inputCols()),
            list(learner.textCols()));
  }

  void check() {
    request(false).columns().check(schema);
  }

  TagModel train(Dataset<?> data, Monitor monitor) {
    return stage(new LabelJob(data, request(false), choice(), monitor).train());
  }

  TagCleaning clean(Dataset<?> data, Monitor monitor) {
    LabelJob.Cleaned cleaned = new LabelJob(data, request(true), choice(), monitor).clean();
    return new TagCleaning(
        stage(cleaned.tagger()),
        cleaned,
        data.toDF(),
        text(learner.idCol()),
        text(learner.tagsCol()));
  }

  private TagModel stage(Packed<Tagger> tagger) {
    TagModel stage = new TagModel(learner.uid(), tagger);
    learner.copyValues(stage, ParamMap.empty()).setParent(learner);
    return features.vector().isPresent() ? stage : stage.setFeaturesCol("");
  }

  private SparkCorpus.Request request(boolean cleans) {
    String id = text(learner.idCol());
    if (cleans && !Schemas.has(schema, id)) {
      throw new InputException(
          "cleaning names each row by its id, but there is no column \""
              + id
              + "\"; add one, or set idCol");
    }
    TaggedColumns columns =
        new TaggedColumns(
            features,
            Schemas.has(schema, id) || learner.isSet(learner.idCol()) ? id : "",
            text(learner.tagsCol()),
            text(learner.confirmedCol()),
            text(learner.rejectedCol()),
            text(learner.goldCol()));
    return new SparkCorpus.Request(
        columns,
        list(learner.labels()),
        whole(learner.topLabels(), 0),
        whole(learner.numShards(), 0),
        cleans);
  }

  private Choice choice() {
    return new Choice(
        text(learner.method()),
        whole(learner.epochs(), 0),
        whole(learner.hiddenUnits(), -1),
        scaling(),
        parameters(),
        Choices.named(Task.class, text(learner.task())),
        (Long) learner.getOrDefault(learner.seed()));
  }

  private @Nullable Scaling scaling() {
    String name = text(learner.scaling());
    return name.isEmpty() ? null : Choices.named(Scaling.class, name);
  }

  private Map<String, Double> parameters() {
    Map<String, Double> parameters = new TreeMap<>();
    for (String entry : list(learner.parameters())) {
      int equals = entry.indexOf('=');
      try {
        String name = entry.substring(0, Math.max(0, equals));
        parameters.put(name, Double.parseDouble(entry.substring(equals + 1)));
      } catch (NumberFormatException e) {
        throw new InputException(
            "a parameter is given as NAME=NUMBER, such as alpha=2, but one is \"" + entry + "\"",
            e);
      }
    }
    return parameters;
  }

  private String text(Param<String> param) {
    return learner.getOrDefault(param);
  }

  private List<String> list(StringArrayParam param) {
    return List.of(learner.getOrDefault(param));
  }

  private int whole(IntParam param, int least) {
    return Arguments.atLeast(param.name(), (Integer) learner.getOrDefault(param), least);
  }
}
