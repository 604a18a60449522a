package org.latens.bench.cleaning;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.latens.core.LabelSets;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.core.internal.Rng;
import org.latens.io.DataFiles;
import org.latens.io.LabelFile;
import org.latens.io.ReadOptions;
import org.latens.labels.Cleaner;
import org.latens.labels.Cleaning;
import org.latens.labels.Learner;
import org.latens.labels.Tagger;
import org.latens.labels.Verdicts;
import org.latens.labels.study.Folds;
import org.latens.labels.study.Metric;
import org.latens.labels.study.Metrics;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Plays the review loop with a file's true labels as the verdicts, and prints a Markdown table. */
@Command(name = "review", mixinStandardHelpOptions = true)
public final class ReviewBenchmark implements Callable<Integer> {
  @Option(names = "--data", description = "The folder of public data.")
  private Path data = Path.of("data");

  @Option(names = "--file", description = "A file under its labels folder, with true labels.")
  private String file = "mirflickr_5000.mat";

  @Option(names = "--rows", description = "How many rows are reviewed.")
  private int budget = 200;

  @Option(names = "--folds")
  private int folds = 5;

  @Option(names = "--threads")
  private int threads = Run.defaults().threads();

  /** For each line of the table, the figures of each fold. */
  private final Map<String, List<double[]>> lines = new LinkedHashMap<>();

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new ReviewBenchmark()).execute(arguments));
  }

  @Override
  public Integer call() {
    Path path = data.resolve("labels").resolve(file);
    LabelFile read = DataFiles.readTagged(path, ReadOptions.defaults(), Monitor.SILENT);
    Folds split = Folds.random(read.data().rows(), folds, 1);
    for (int fold = 0; fold < folds; fold++) {
      new Fold(read, split, fold).play();
    }
    System.out.println(
        "| Trained on | Average precision, test rows | Tags checked | AUC, other tags | Wrong at"
            + " 0.5, all tags |\n|---|---|---|---|---|");
    lines.forEach(
        (name, figures) ->
            System.out.println(
                String.format(
                        Locale.ROOT,
                        "| %s | %.3f | %.0f | %.3f | %.1f%% |",
                        name,
                        mean(figures, 0),
                        mean(figures, 1),
                        mean(figures, 2),
                        100 * mean(figures, 3))
                    .replaceAll("NaN%?", "")));
    return 0;
  }

  private static double mean(List<double[]> figures, int column) {
    return figures.stream().mapToDouble(fold -> fold[column]).average().orElse(Double.NaN);
  }

  private final class Fold {
    private final TaggedData training;
    private final LabelSets truth;
    private final TaggedData test;
    private final Run run;

    Fold(LabelFile read, Folds split, int fold) {
      LabelSets allTruth = read.truth().orElseThrow();
      training = read.data().selectRows(split.trainingRows(fold));
      truth = allTruth.selectRows(split.trainingRows(fold));
      test = TaggedData.of(read.data().features(), allTruth).selectRows(split.testRows(fold));
      run = Run.defaults().withSeed(fold).withThreads(threads);
    }

    void play() {
      Cleaning first = Cleaner.defaults().clean(training, run);
      record("Candidates alone", first);
      int[] random = Arrays.copyOf(Rng.of(run.seed(), "review").permutation(truth.rows()), budget);
      TaggedData checked = TaggedData.of(training.features(), truth).selectRows(random);
      double alone = precision(Learner.auto().fit(checked, run));
      add(budget + " random rows alone", alone, Double.NaN, Double.NaN, Double.NaN);
      record("Candidates and " + budget + " random rows", review(Verdicts.none(), random));
      record("Candidates and " + budget + " suggested rows", review(first, budget));
      record("The same in two rounds", review(review(first, budget / 2), budget - budget / 2));
    }

    private Cleaning review(Cleaning before, int count) {
      return review(
          before.verdicts(),
          before.suggestions().stream().limit(count).mapToInt(Cleaning.Suggestion::row).toArray());
    }

    private Cleaning review(Verdicts earlier, int[] rows) {
      Verdicts verdicts = Verdicts.ofRows(training.selectRows(rows), truth.selectRows(rows));
      return Cleaner.defaults().withVerdicts(earlier.updatedWith(verdicts)).clean(training, run);
    }

    private void record(String name, Cleaning cleaning) {
      List<Cleaning.Tag> open =
          cleaning.tags().stream().filter(t -> t.verdict().isEmpty()).toList();
      double[] probabilities = open.stream().mapToDouble(Cleaning.Tag::probability).toArray();
      boolean[] isTrue = new boolean[open.size()];
      double wrong = 0;
      for (int i = 0; i < isTrue.length; i++) {
        isTrue[i] = truth.contains(open.get(i).row(), truth.names().indexOf(open.get(i).label()));
        wrong += isTrue[i] == (probabilities[i] >= cleaning.cut()) ? 0 : 1;
      }
      add(
          name,
          precision(cleaning.tagger()),
          cleaning.verdicts().size(),
          Metrics.auc(probabilities, isTrue),
          wrong / cleaning.tags().size());
    }

    private double precision(Tagger tagger) {
      return Metrics.defaults()
          .evaluate(tagger.predict(test.features(), run), test.candidates())
          .get(Metric.AVERAGE_PRECISION);
    }

    private void add(String name, double... figures) {
      lines.computeIfAbsent(name, unused -> new ArrayList<>()).add(figures);
    }
  }
}
