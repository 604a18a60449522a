package org.latens.bench.review;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.core.internal.Names;
import org.latens.export.ResultFolder;
import org.latens.io.DataFiles;
import org.latens.io.LabelFile;
import org.latens.io.ReadOptions;
import org.latens.labels.Cleaner;
import org.latens.labels.Learner;
import org.latens.review.ReviewApp;
import org.latens.review.ReviewFolder;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** How many errors the app's doubtful queue finds, and how quickly the app answers. */
@Command(name = "app", mixinStandardHelpOptions = true)
public final class AppBenchmark implements Callable<Integer> {
  private static final int ROWS_BETWEEN_JUDGEMENTS = 5;

  @Option(names = "--data", description = "The folder of public data.")
  private Path data = Path.of("data");

  @Option(
      names = "--cases",
      split = ",",
      description = "Of mirflickr, FILE:COLUMN under labels/real, and speed.")
  private List<String> cases = List.of("mirflickr", "relex:one", "brighter-deu:one", "speed");

  @Option(names = "--rows", description = "How many doubtful rows are checked.")
  private int budget = 200;

  @Option(names = "--audit", description = "How many audit rows are checked before them.")
  private int audit;

  @Option(names = "--timed", description = "How many saves are timed.")
  private int timed = 60;

  @Option(names = "--out", description = "Keeps each case's training for the next run.")
  private Path out = Path.of("out/app");

  @Option(names = "--threads")
  private int threads = Run.defaults().threads();

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new AppBenchmark()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    System.out.println(
        "| Tags | Errors in random rows | In doubtful rows | Ratio | With the truth known |");
    System.out.println("|---|---|---|---|---|");
    for (String name : cases) {
      if (name.equals("speed")) {
        timeALargeTable();
      } else if (name.equals("mirflickr")) {
        LabelFile file = read("mirflickr_5000.mat", ReadOptions.defaults());
        countErrors(name, file.data(), file.truth().orElseThrow());
      } else {
        String[] parts = name.split(":", 2);
        TaggedData given = crowd(parts[0], parts[1]);
        countErrors(
            name, given, aligned(crowd(parts[0], "truth").candidates(), given.candidates()));
      }
    }
    return 0;
  }

  /** Random rows are stood for by their mean; the last column is the ratio of the worst rows. */
  private void countErrors(String name, TaggedData given, LabelSets truth)
      throws IOException, InterruptedException {
    int[] errors = new int[given.rows()];
    Arrays.setAll(
        errors,
        row ->
            (int)
                IntStream.range(0, truth.labels())
                    .filter(k -> truth.contains(row, k) != given.candidates().contains(row, k))
                    .count());
    int found = 0;
    try (ReviewApp app = start(name, given, Cleaner.defaults())) {
      Reviewer reviewer = new Reviewer(app.address(), truth);
      for (int k = 0; k < audit; k++) {
        reviewer.save(reviewer.next("audit"), "audit");
      }
      for (int k = 0; k < budget; k += ROWS_BETWEEN_JUDGEMENTS) {
        reviewer.awaitProbabilities();
        for (int more = 0; more < Math.min(ROWS_BETWEEN_JUDGEMENTS, budget - k); more++) {
          found += errors[reviewer.save(reviewer.next("doubtful"), "doubtful")];
        }
      }
    }
    double random = budget * Arrays.stream(errors).average().orElseThrow();
    int most = Arrays.stream(errors).sorted().skip(errors.length - budget).sum();
    System.out.printf(
        Locale.ROOT,
        "| %s | %.0f | %d | %.2f | %.2f |%n",
        name,
        random,
        found,
        found / random,
        most / random);
  }

  /** 100,000 rows of 50 numbers, with 3 of 100 labels each; a fifth of the tags are wrong. */
  private void timeALargeTable() throws IOException, InterruptedException {
    Random random = new Random(1);
    double[][] centres = new double[100][50];
    Arrays.stream(centres).forEach(centre -> Arrays.setAll(centre, k -> random.nextGaussian()));
    double[][] rows = new double[100_000][50];
    int[][] truth = new int[rows.length][];
    int[][] given = new int[rows.length][];
    for (int row = 0; row < rows.length; row++) {
      int[] labels = random.ints(0, 100).distinct().limit(3).toArray();
      Arrays.setAll(
          rows[row],
          k -> Arrays.stream(labels).mapToDouble(l -> centres[l][k]).sum() + random.nextGaussian());
      truth[row] = labels;
      given[row] =
          Arrays.stream(labels)
              .map(l -> random.nextInt(5) == 0 ? random.nextInt(100) : l)
              .distinct()
              .toArray();
    }
    List<String> names = Names.numbered("label", 1, 100);
    TaggedData table = TaggedData.of(Features.of(rows), LabelSets.ofIndices(names, given));
    List<Double> toNextRow = new ArrayList<>();
    List<Double> toProbabilities = new ArrayList<>();
    List<Double> judging = new ArrayList<>();
    Cleaner ridge = Cleaner.defaults().withLearner(Learner.named("ridge")).withoutTagger();
    try (ReviewApp app = start("speed", table, ridge)) {
      Reviewer reviewer = new Reviewer(app.address(), LabelSets.ofIndices(names, truth));
      for (int k = 0; k < timed; k++) {
        String queue = k < timed / 2 ? "audit" : "doubtful";
        long used = judgingTime();
        if (k % 2 == 1) {
          // The worst case: a judgement has just begun without the row that is timed.
          reviewer.save(reviewer.next(queue), queue);
        }
        var shown = reviewer.next(queue);
        long start = System.nanoTime();
        reviewer.save(shown, queue);
        reviewer.next(queue);
        toNextRow.add((System.nanoTime() - start) / 1e9);
        reviewer.awaitProbabilities();
        toProbabilities.add((System.nanoTime() - start) / 1e9);
        judging.add((judgingTime() - used) / 1e9);
      }
    }
    System.out.println("\n| Seconds from saving a row to | Median | Longest |\n|---|---|---|");
    printTimes("the next row", toNextRow);
    printTimes("new probabilities", toProbabilities);
    printTimes("the same, in the judging thread's processor time", judging);
  }

  /** With one thread, that is all that new probabilities wait for on an idle machine. */
  private static long judgingTime() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    return Arrays.stream(threads.dumpAllThreads(false, false, 0))
        .filter(thread -> thread.getThreadName().equals("latens-review-judging"))
        .mapToLong(thread -> threads.getThreadCpuTime(thread.getThreadId()))
        .sum();
  }

  private static void printTimes(String name, List<Double> seconds) {
    seconds.sort(null);
    System.out.printf(
        Locale.ROOT,
        "| %s | %.3f | %.3f |%n",
        name,
        seconds.get(seconds.size() / 2),
        seconds.get(seconds.size() - 1));
  }

  private ReviewApp start(String name, TaggedData given, Cleaner cleaner) throws IOException {
    Path folder = out.resolve(name.replace(':', '-'));
    Files.deleteIfExists(folder.resolve("journal.jsonl"));
    ReviewFolder opened = ReviewFolder.open(folder, given, Monitor.SILENT);
    return ReviewApp.start(
        opened, List.of(), cleaner, ResultFolder::of, Run.defaults().withThreads(threads), 0);
  }

  private TaggedData crowd(String file, String column) {
    List<String> texts = file.equals("relex") ? List.of("text", "between") : List.of("text");
    TaggedData all =
        read(
                "real/" + file + ".csv.gz",
                ReadOptions.defaults().withTagColumn(column).withTextColumns(texts))
            .data();
    // The other columns hold the truth, among other things.
    Features textsAlone =
        Features.of(new double[all.rows()][0])
            .withTexts(all.features().texts())
            .withIds(all.features().ids());
    return TaggedData.of(textsAlone, all.candidates());
  }

  private LabelFile read(String file, ReadOptions options) {
    return DataFiles.readTagged(data.resolve("labels").resolve(file), options, Monitor.SILENT);
  }

  /** True labels that were never given cannot be added in the app, and are left out. */
  private static LabelSets aligned(LabelSets truth, LabelSets given) {
    int[][] sets = new int[truth.rows()][];
    Arrays.setAll(
        sets,
        row ->
            Arrays.stream(truth.row(row))
                .map(label -> given.names().indexOf(truth.names().get(label)))
                .filter(label -> label >= 0)
                .toArray());
    return LabelSets.ofIndices(given.names(), sets);
  }
}
