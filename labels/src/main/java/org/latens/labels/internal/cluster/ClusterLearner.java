package org.latens.labels.internal.cluster;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.labels.Tagger;
import org.latens.labels.internal.data.Tags;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.model.Fit;

/** Trains or cleans on a {@link Corpus}. */
public final class ClusterLearner implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Map<String, ClusterMethod> METHODS =
      Map.of("auto", new ClusterAuto(), "pard", new ClusterPard(), "ridge", new ClusterRidge());

  /** A line of the review sheet. The verdict is "yes", "no" or null. */
  public record Judged(String id, String label, double probability, @Nullable String verdict) {}

  /** A tagger, and the work that judges the tags of any block. */
  public record Cleaned(Packed<Tagger> tagger, Corpus.Work<List<Judged>> judge) {}

  private final Choice choice;
  private final ClusterMethod method;

  public ClusterLearner(Choice choice) {
    ClusterMethod named = METHODS.get(choice.method());
    if (named == null) {
      throw new InputException(
          "the method \"%s\" does not train on Spark; the choices are %s. A model of any method can score there"
              .formatted(choice.method(), String.join(", ", new TreeSet<>(METHODS.keySet()))));
    }
    choice.settings(); // Refuses a bad setting before any row is read.
    this.choice = choice;
    this.method = named;
  }

  /** Fits the encoding of all rows to a sample of them. */
  public Encoding encoding(List<String> labels, Features features, List<TaggedRow> sample) {
    return new Encoding(
        labels,
        features,
        sample,
        rows -> choice.settings().scaling().orElseGet(() -> method.scaling(rows, choice)));
  }

  public Packed<Tagger> train(Corpus corpus, Monitor monitor) {
    return tagger(corpus, method.train(corpus, choice, false, run(monitor)));
  }

  public Cleaned clean(Corpus corpus, Monitor monitor) {
    ClusterMethod.Trained trained = method.train(corpus, choice, true, run(monitor));
    OutOfFold scorers = new OutOfFold(trained.folds(), trained.foldScorers());
    return new Cleaned(tagger(corpus, trained), (block, index) -> judge(block, scorers));
  }

  private Run run(Monitor monitor) {
    return Run.defaults().withSeed(choice.seed()).withMonitor(monitor);
  }

  private Packed<Tagger> tagger(Corpus corpus, ClusterMethod.Trained trained) {
    Layout layout = corpus.layout();
    Fit fit =
        trained
            .fit()
            .withChoice("rows", layout.rows())
            .withChoice("shards", layout.shards())
            .withChoice("blocks", layout.blocks());
    return Packed.tagger(corpus.encoding().model(fit, choice.settings(), choice.taskRun()));
  }

  /** Judges a block's tags, with the plain tool's model of false tags fitted to that block. */
  private List<Judged> judge(Block block, OutOfFold scorers) {
    Targets posterior = method.judge(block.training(), scorers.scores(block), choice.taskRun());
    List<String> labels = block.encoding().labels();
    List<Judged> sheet = new ArrayList<>();
    for (int row = 0; row < block.size(); row++) {
      int[] tags = posterior.tags().candidates(row);
      for (int k = 0; k < tags.length; k++) {
        byte verdict = posterior.tags().verdicts(row)[k];
        String answer = verdict == Tags.UNCHECKED ? null : verdict == Tags.YES ? "yes" : "no";
        sheet.add(new Judged(block.id(row), labels.get(tags[k]), posterior.values(row)[k], answer));
      }
    }
    return sheet;
  }
}
