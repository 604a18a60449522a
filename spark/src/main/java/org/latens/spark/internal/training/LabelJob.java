package org.latens.spark.internal.training;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.latens.core.InputException;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.labels.internal.data.Tags;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.methods.Settings;
import org.latens.labels.internal.model.Fit;
import org.latens.labels.internal.model.Model;
import org.latens.spark.internal.cluster.Causes;
import org.latens.spark.internal.rows.Block;
import org.latens.spark.internal.rows.Corpus;
import org.latens.spark.internal.rows.Encoding;
import org.latens.spark.internal.rows.Layout;

/** One training or cleaning on a cluster, from a DataFrame to a model. */
public final class LabelJob {
  private static final Map<String, ClusterMethod> METHODS =
      Map.of("auto", new ClusterAuto(), "pard", new ClusterPard(), "ridge", new ClusterRidge());

  private static final StructType REVIEW =
      new StructType()
          .add("id", DataTypes.StringType, false)
          .add("label", DataTypes.StringType, false)
          .add("probability", DataTypes.DoubleType, false)
          .add("verdict", DataTypes.StringType, true);

  /** A model, and the unsorted review sheet, which is computed and cached. */
  public record Cleaned(Model model, Dataset<Row> review) {}

  private final Dataset<?> data;
  private final Corpus.Request request;
  private final Choice choice;
  private final ClusterMethod method;
  private final Settings settings;
  private final Run run;

  public LabelJob(Dataset<?> data, Corpus.Request request, Choice choice, Monitor monitor) {
    ClusterMethod named = METHODS.get(choice.method());
    if (named == null) {
      throw new InputException(
          "the method \"%s\" does not train on Spark; the choices are %s. A model of any method can score there"
              .formatted(choice.method(), String.join(", ", new TreeSet<>(METHODS.keySet()))));
    }
    this.data = data;
    this.request = request;
    this.choice = choice;
    this.method = named;
    this.settings = choice.settings();
    this.run = Run.defaults().withSeed(choice.seed()).withMonitor(monitor);
  }

  public Model train() {
    return withCorpus(corpus -> model(corpus, method.train(corpus, choice, false, run)));
  }

  public Cleaned clean() {
    return withCorpus(
        corpus -> {
          ClusterMethod.Trained trained = method.train(corpus, choice, true, run);
          OutOfFold scorers = new OutOfFold(trained.folds(), trained.foldScorers());
          JavaRDD<Row> tags = corpus.mapLargeBlocks(new Judge(method, scorers, choice));
          Dataset<Row> review = data.sparkSession().createDataFrame(tags, REVIEW).persist();
          run.monitor().progress("judging tags", 0, 1);
          review.count();
          run.monitor().progress("judging tags", 1, 1);
          return new Cleaned(model(corpus, trained), review);
        });
  }

  private <T> T withCorpus(Function<Corpus, T> job) {
    return Causes.unwrapped(
        () -> {
          try (Corpus corpus = Corpus.of(data, request, scaling(method, choice), run)) {
            return job.apply(corpus);
          }
        });
  }

  private static Encoding.ScalingChoice scaling(ClusterMethod method, Choice choice) {
    return sample -> choice.settings().scaling().orElseGet(() -> method.scaling(sample, choice));
  }

  private Model model(Corpus corpus, ClusterMethod.Trained trained) {
    Layout layout = corpus.layout();
    Fit fit =
        trained
            .fit()
            .withChoice("rows", layout.rows())
            .withChoice("shards", layout.shards())
            .withChoice("blocks", layout.blocks());
    return corpus.encoding().model(fit, settings, run);
  }

  /** Judges a block's tags, with the plain tool's model of false tags fitted to that block. */
  private record Judge(ClusterMethod method, OutOfFold scorers, Choice choice)
      implements Corpus.Work<List<Row>> {
    @Override
    public List<Row> run(Block block, int index) {
      Targets posterior = method.judge(block.training(), scorers.scores(block), choice.taskRun());
      List<String> labels = block.encoding().labels();
      List<Row> sheet = new ArrayList<>();
      for (int row = 0; row < block.size(); row++) {
        int[] tags = posterior.tags().candidates(row);
        for (int k = 0; k < tags.length; k++) {
          byte verdict = posterior.tags().verdicts(row)[k];
          String answer = verdict == Tags.UNCHECKED ? null : verdict == Tags.YES ? "yes" : "no";
          double probability = posterior.values(row)[k];
          sheet.add(RowFactory.create(block.id(row), labels.get(tags[k]), probability, answer));
        }
      }
      return sheet;
    }
  }
}
