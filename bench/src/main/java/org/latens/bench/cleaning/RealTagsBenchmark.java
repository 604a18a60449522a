package org.latens.bench.cleaning;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.latens.bench.Measured;
import org.latens.bench.Peers;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.core.internal.AtomicFile;
import org.latens.core.internal.Rng;
import org.latens.labels.Cleaner;
import org.latens.labels.Cleaning;
import org.latens.labels.Evidence;
import org.latens.labels.Quality;
import org.latens.labels.study.Evaluation;
import org.latens.labels.study.Metric;
import org.latens.labels.study.Metrics;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Corrects real tags, unaided and with gold rows, beside cleanlab and a linear SVM. */
@Command(name = "real-tags", mixinStandardHelpOptions = true)
public final class RealTagsBenchmark implements Callable<Integer> {
  private static final List<String> SETS =
      List.of(
          "relex:one",
          "relex:union3",
          "relex:weak",
          "relex:ratings",
          "brighter-deu:one",
          "brighter-deu:union3",
          "brighter-deu:ratings",
          "mirflickr_5000.mat",
          "YeastCC.mat",
          "YeastMF.mat",
          "YeastBP.mat",
          "cooking:tags");
  private static final int COOKING_TRAINED = 5000;
  private static final int COOKING_TESTED = 2000;
  private static final double Z = 1.96;

  @Parameters(description = "Sets such as relex:one or YeastCC.mat; by default twelve of them.")
  private List<String> sets = new ArrayList<>();

  @Option(names = "--data", description = "The folder of public data.")
  private Path data = Path.of("data");

  @Option(names = "--gold", split = ",", description = "Numbers of gold rows.")
  private List<Integer> budgets = List.of(100);

  @Option(names = "--draws", description = "How often the gold rows are drawn.")
  private int draws = 20;

  @Option(names = "--no-peers")
  private boolean withoutPeers;

  @Option(
      names = "--keep",
      description = "A folder that keeps each set's evidence for the next run.")
  private @Nullable Path keep;

  @Option(names = "--seed")
  private long seed = 1;

  @Option(names = "--threads")
  private int threads = Run.defaults().threads();

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new RealTagsBenchmark()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Run run = Run.defaults().withSeed(seed).withThreads(threads);
    List<String> withGold = new ArrayList<>();
    List<String> rare = new ArrayList<>();
    System.out.println(
        "| Tags | AUC, false tags (cleanlab, SVM) | Average precision, missing tags (cleanlab, SVM)"
            + " | F1 as given | Corrected (cleanlab) |\n|---|---|---|---|---|");
    for (String name : sets.isEmpty() ? SETS : sets) {
      RealSet set = RealSet.read(data.resolve("labels"), name);
      if (name.startsWith("cooking")) {
        rare.add(rareLabels(set, run));
        continue;
      }
      Cleaner cleaner = Cleaner.defaults().withRatings(set.ratings());
      Evidence evidence = evidence(set, cleaner, run);
      System.out.println(unaided(set, cleaner.judge(evidence, run)));
      budgets.forEach(rows -> withGold.add(withGold(set, cleaner, evidence, rows, run)));
    }
    System.out.println(
        "\n| Tags | Gold rows | F1, other rows: given, corrected | Least gain | False share: covered,"
            + " width (counting) | Missing share: the same |\n|---|---|---|---|---|---|");
    withGold.forEach(System.out::println);
    System.out.println(
        "\n| Tags | Ranking average precision (SVM) | Macro F1 (SVM) | Once-used tags dropped |\n|---|---|---|---|");
    rare.forEach(System.out::println);
    return 0;
  }

  private Evidence evidence(RealSet set, Cleaner cleaner, Run run) throws IOException {
    if (keep == null) {
      return cleaner.score(set.data(), run);
    }
    Path file = Files.createDirectories(keep).resolve(set.name().replace(':', '-') + "-" + seed);
    if (!Files.exists(file)) {
      AtomicFile.write(file, cleaner.score(set.data(), run)::save);
    }
    try (InputStream in = Files.newInputStream(file)) {
      return Evidence.load(in, set.data());
    }
  }

  private String unaided(RealSet set, Cleaning cleaning) throws IOException, InterruptedException {
    List<Cleaning.Tag> tags = cleaning.tags();
    boolean[] isTrue = new boolean[tags.size()];
    IntStream.range(0, isTrue.length).forEach(i -> isTrue[i] = set.isTrue(tags.get(i)));
    int[] all = IntStream.range(0, set.data().rows()).toArray();
    RealSet.Counts union = set.count(set.data().candidates(), all);
    // A missing tag that is not listed is never found, and adds nothing.
    double precisions = 0;
    for (int rank = 0, found = 0; rank < cleaning.missing().size(); rank++) {
      precisions += set.isTrue(cleaning.missing().get(rank)) ? ++found / (rank + 1.0) : 0;
    }
    double[] peers = peers(set, 5);
    return line(
        "| %s | %.3f (%.3f, %.3f) | %.3f (%.3f, %.3f) | %.3f | %.3f (%.3f) |",
        set.name(),
        Metrics.auc(tags.stream().mapToDouble(Cleaning.Tag::probability).toArray(), isTrue),
        peers[0],
        peers[1],
        precisions / (union.due() - union.right()),
        peers[2],
        peers[3],
        set.count(set.given(), all).f1(),
        set.count(cleaning.corrected(), all).f1(),
        peers[4]);
  }

  private String withGold(RealSet set, Cleaner cleaner, Evidence evidence, int rows, Run run) {
    LabelSets tags = set.data().candidates();
    RealSet.Counts whole = set.count(tags, IntStream.range(0, tags.rows()).toArray());
    double[] sums = new double[8];
    double leastGain = 1;
    for (int draw = 0; draw < draws; draw++) {
      int[] order = Rng.of(seed, "gold rows", draw).permutation(tags.rows());
      int[] gold = Arrays.copyOf(order, rows);
      int[] others = Arrays.copyOfRange(order, rows, order.length);
      Cleaning cleaning = cleaner.withGold(set.gold(gold)).judge(evidence, run);
      double before = set.count(set.given(), others).f1();
      double after = set.count(cleaning.corrected(), others).f1();
      leastGain = Math.min(leastGain, after - before);
      RealSet.Counts counted = set.count(tags, gold);
      Quality.Share ofFalse = cleaning.quality().falseShare();
      Quality.Share ofMissing = cleaning.quality().missingShare();
      double[] figures = {
        before,
        after,
        covers(ofFalse, whole.falseShare()),
        ofFalse.high() - ofFalse.low(),
        wilsonWidth(counted.falseShare(), counted.tags()),
        covers(ofMissing, whole.missingShare()),
        ofMissing.high() - ofMissing.low(),
        wilsonWidth(counted.missingShare(), counted.due())
      };
      Arrays.setAll(sums, i -> sums[i] + figures[i] / draws);
    }
    return line(
        "| %s | %d | %.3f, %.3f | %+.3f | %.0f%%, %.3f (%.3f) | %.0f%%, %.3f (%.3f) |",
        set.name(),
        rows,
        sums[0],
        sums[1],
        leastGain,
        sums[2],
        sums[3],
        sums[4],
        sums[5],
        sums[6],
        sums[7]);
  }

  private static double covers(Quality.Share share, double truth) {
    return share.low() <= truth && truth <= share.high() ? 100 : 0;
  }

  /** Counting alone, as if the tags of a row were independent: the narrowest that is usual. */
  private static double wilsonWidth(double share, double tags) {
    return 2 * Z * Math.sqrt(tags * share * (1 - share) + Z * Z / 4) / (tags + Z * Z);
  }

  private String rareLabels(RealSet set, Run run) throws IOException, InterruptedException {
    int rows = set.data().rows();
    TaggedData first = set.data().selectRows(IntStream.range(0, COOKING_TRAINED).toArray());
    int[] counts = first.candidates().counts();
    int[] seen = IntStream.range(0, counts.length).filter(label -> counts[label] > 0).toArray();
    TaggedData last = set.data().selectRows(IntStream.range(rows - COOKING_TESTED, rows).toArray());
    Cleaning cleaning =
        Cleaner.defaults()
            .clean(TaggedData.of(first.features(), first.candidates().selectLabels(seen)), run);
    Matrix scores = cleaning.tagger().predict(last.features(), run);
    Evaluation result =
        Metrics.defaults()
            .evaluate(scores, cleaning.tagger().tag(scores), last.candidates().selectLabels(seen));
    int[] kept = cleaning.cleaned().counts();
    double dropped =
        IntStream.range(0, seen.length)
            .filter(k -> counts[seen[k]] == 1)
            .map(k -> 1 - kept[k])
            .average()
            .orElse(0);
    double[] peers = peers(set, 2, "" + COOKING_TRAINED, "" + COOKING_TESTED);
    return line(
        "| %s | %.3f (%.3f) | %.3f (%.3f) | %.0f%% |",
        set.name(),
        result.get(Metric.AVERAGE_PRECISION),
        peers[0],
        result.get(Metric.MACRO_F1),
        peers[1],
        100 * dropped);
  }

  private double[] peers(RealSet set, int figures, String... more)
      throws IOException, InterruptedException {
    if (withoutPeers || set.peerArguments().isEmpty()) {
      return DoubleStream.generate(() -> Double.NaN).limit(figures).toArray();
    }
    String[] arguments =
        Stream.concat(set.peerArguments().stream(), Stream.of(more)).toArray(String[]::new);
    return Measured.run(Peers.command("text_peers.py", arguments), 1).output().stream()
        .mapToDouble(Double::parseDouble)
        .toArray();
  }

  private static String line(String format, Object... figures) {
    return String.format(Locale.ROOT, format, figures).replaceAll(" \\(NaN(, NaN)?\\)|NaN", "");
  }
}
