package org.latens.bench.cleaning;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.latens.core.LabelSets;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.io.DataFiles;
import org.latens.io.LabelFile;
import org.latens.io.ReadOptions;
import org.latens.labels.Cleaner;
import org.latens.labels.Cleaning;
import org.latens.labels.Learner;
import org.latens.labels.study.Metrics;
import org.latens.labels.study.Noise;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Tells false tags from true ones beside cleanlab, and prints a Markdown table. */
@Command(name = "cleaning", mixinStandardHelpOptions = true)
public final class CleaningBenchmark implements Callable<Integer> {
  private static final int TOP_LABELS = 15;
  private static final List<String> FILES =
      List.of(
          "mirflickr_5000.mat",
          "YeastCC.mat",
          "YeastMF.mat",
          "birds_candidates.mat",
          "corel5k.mat",
          "rcv1-s1.mat",
          "Corel16k001.mat",
          "mulan/yeast.arff",
          "mulan/emotions.arff");

  @Parameters(description = "Files under the data's labels folder; by default nine of them.")
  private List<String> files = new ArrayList<>();

  @Option(names = "--data", description = "The folder of public data.")
  private Path data = Path.of("data");

  @Option(names = "--work", description = "Where cleanlab's scores are kept.")
  private Path work = Path.of("out/cleaning");

  @Option(names = "--noise", split = ",", description = "Added to files that have no false tags.")
  private List<String> noises =
      List.of("none", "gamma:100", "extra:2", "flip:0.1", "features:0.1", "labels:0.1");

  @Option(names = "--no-peers")
  private boolean withoutPeers;

  @Option(names = "--method")
  private String method = "auto";

  @Option(names = "--seed")
  private long seed = 1;

  @Option(names = "--threads")
  private int threads = Run.defaults().threads();

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new CleaningBenchmark()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Files.createDirectories(work);
    System.out.println(
        "| Data | AUC (cleanlab) | False share (estimated) | Dropped: false, true | Rates in range"
            + " |\n|---|---|---|---|---|");
    for (String file : files.isEmpty() ? FILES : files) {
      Path path = data.resolve("labels").resolve(file);
      String name = path.getFileName().toString().replaceFirst("[_.].*", "");
      LabelFile read = DataFiles.readTagged(path, ReadOptions.defaults(), Monitor.SILENT);
      if (read.truth().isPresent()) {
        compare(name, List.of("as given"), List.of(read.data()), read.truth().get());
        continue;
      }
      if (read.data().candidates().labels() > TOP_LABELS) {
        read =
            DataFiles.readTagged(
                path, ReadOptions.defaults().withTopLabels(TOP_LABELS), Monitor.SILENT);
      }
      TaggedData clean = read.data();
      compare(
          name, noises, noises.stream().map(n -> corrupt(clean, n)).toList(), clean.candidates());
    }
    return 0;
  }

  private TaggedData corrupt(TaggedData clean, String noise) {
    LabelSets candidates = Noise.parse(noise).apply(clean.features(), clean.candidates(), seed);
    return TaggedData.of(clean.features(), candidates);
  }

  private void compare(String name, List<String> kinds, List<TaggedData> sets, LabelSets truth)
      throws IOException, InterruptedException {
    List<TaggedData> noisy =
        sets.stream().filter(set -> !withoutPeers && !set.candidates().equals(truth)).toList();
    List<double[]> peer = Cleanlab.scores(noisy, work);
    Run run = Run.defaults().withSeed(seed).withThreads(threads);
    for (int i = 0; i < sets.size(); i++) {
      Cleaning cleaning =
          Cleaner.defaults().withLearner(Learner.named(method)).clean(sets.get(i), run);
      int place = noisy.indexOf(sets.get(i));
      String line = line(cleaning, truth, place < 0 ? new double[0] : peer.get(place));
      System.out.println("| " + name + " " + kinds.get(i) + line.replaceAll("NaN%?", "-"));
    }
  }

  private static String line(Cleaning cleaning, LabelSets truth, double[] peer) {
    LabelSets given = cleaning.data().candidates();
    double[] ours = new double[cleaning.tags().size()];
    boolean[] isTrue = new boolean[ours.length];
    double[] falseByLabel = new double[given.labels()];
    double falseDropped = 0;
    double trueDropped = 0;
    for (int row = 0, tag = 0; row < given.rows(); row++) {
      for (int label : given.row(row)) {
        ours[tag] = cleaning.probability(row, label);
        isTrue[tag] = truth.contains(row, label);
        falseByLabel[label] += isTrue[tag] ? 0 : 1;
        falseDropped += ours[tag] < cleaning.cut() && !isTrue[tag] ? 1 : 0;
        trueDropped += ours[tag] < cleaning.cut() && isTrue[tag] ? 1 : 0;
        tag++;
      }
    }
    double falseTags = Arrays.stream(falseByLabel).sum();
    double auc = falseTags == 0 ? Double.NaN : Metrics.auc(ours, isTrue);
    double peerAuc = peer.length == 0 ? Double.NaN : Metrics.auc(peer, isTrue);
    return String.format(
        Locale.ROOT,
        " | %.3f (%.3f) | %.0f%% (%.0f%%) | %.0f%%, %.0f%% | %d/%d |",
        auc,
        peerAuc,
        100 * falseTags / ours.length,
        100 * (1 - Arrays.stream(ours).average().orElse(1)),
        100 * falseDropped / falseTags,
        100 * trueDropped / (ours.length - falseTags),
        IntStream.range(0, given.labels())
            .filter(label -> covers(cleaning.falseRates().get(label), falseByLabel[label]))
            .count(),
        given.labels());
  }

  private static boolean covers(Cleaning.FalseRate range, double falseTags) {
    double rate = falseTags / Math.max(1, range.given());
    return range.lower() <= rate && rate <= range.upper();
  }
}
