package org.latens.bench.cleaning;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.latens.bench.Dinov2Option;
import org.latens.bench.review.Reviewer;
import org.latens.core.LabelSets;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.internal.Rng;
import org.latens.export.ResultFolder;
import org.latens.labels.Cleaner;
import org.latens.labels.Evidence;
import org.latens.labels.Quality;
import org.latens.labels.image.ImageEncoder;
import org.latens.labels.image.ImageFeatures;
import org.latens.review.ReviewApp;
import org.latens.review.ReviewFolder;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How often the intervals hold the true shares where the review app says that the audit ends. */
@Command(name = "audit", mixinStandardHelpOptions = true)
public final class AuditBenchmark implements Callable<Integer> {
  private static final String SETS =
      "agnews,hausa,labelme,labelme:ratings,cifar10-official,babe,cifar10n:one,"
          + "convabuse,relex:one,brighter-deu:one,mirflickr_5000.mat,birds_candidates.mat";

  @Option(names = "--data", description = "The folder of public data.")
  private Path data = Path.of("data");

  @Option(
      names = "--sets",
      split = ",",
      description = "Each a .mat file under labels, or NAME[:COLUMN] under labels/real.")
  private List<String> sets = List.of(SETS.split(",", -1));

  @Option(names = "--runs", description = "Random audits of each set.")
  private int runs = 50;

  @Option(names = "--out", description = "Keeps each set's evidence for the next run.")
  private Path out = Path.of("out/audit");

  @Mixin private final Dinov2Option dinov2 = new Dinov2Option();

  @Option(names = "--threads")
  private int threads = Run.defaults().threads();

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new AuditBenchmark()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    System.out.println(
        "| Tags | Audit rows | False share | Held | Half width | Missing share | Held | Half width |");
    System.out.println("|---|---|---|---|---|---|---|---|");
    for (String name : sets) {
      measure(name, read(name));
    }
    return 0;
  }

  private void measure(String name, Labelled set) throws IOException, InterruptedException {
    Run run = Run.defaults().withThreads(threads);
    Cleaner cleaner = set.cleaner().withoutTagger();
    Path folder = out.resolve(name.replace(':', '-'));
    ReviewFolder opened = ReviewFolder.open(folder, set.data(), Monitor.SILENT);
    int stop;
    try (ReviewApp app = ReviewApp.start(opened, List.of(), cleaner, ResultFolder::of, run, 0)) {
      stop = new Reviewer(app.address(), set.truth()).auditRowsLeft();
    }
    Evidence evidence;
    try (InputStream in = Files.newInputStream(folder.resolve("evidence.bin"))) {
      evidence = Evidence.load(in, set.data());
    }
    int[] rows = set.judgedRows();
    LabelSets tags =
        set.ratings().isEmpty()
            ? set.data().candidates()
            : cleaner.judge(evidence, run).corrected();
    Counts whole = Counts.of(tags, set.truth(), rows);
    Quality[] ends = new Quality[runs];
    for (int k = 0; k < runs; k++) {
      int[] order = Rng.of(1, "audit", k).permutation(rows.length);
      int[] audited = Arrays.stream(order).limit(stop).map(place -> rows[place]).toArray();
      ends[k] = cleaner.withGold(set.gold(audited)).judge(evidence, run).quality();
    }
    System.out.printf(
        "| %s | %d | %s | %s |%n",
        name.replace(':', ' ').replaceFirst("_.*", ""),
        stop,
        cells(Arrays.stream(ends).map(Quality::falseShare).toList(), whole.falseShare()),
        set.hasOneClass()
            ? " | | "
            : cells(Arrays.stream(ends).map(Quality::missingShare).toList(), whole.missingShare()));
  }

  private static String cells(List<Quality.Share> shares, double truth) {
    long held =
        shares.stream()
            .filter(share -> share.low() - 1e-6 <= truth && truth <= share.high() + 1e-6)
            .count();
    double width =
        shares.stream().mapToDouble(share -> share.high() - share.low()).average().orElseThrow();
    return String.format(
        Locale.ROOT,
        "%.1f%% | %.0f%% | %.1f",
        100 * truth,
        100.0 * held / shares.size(),
        50 * width);
  }

  private Labelled read(String name) {
    Path labels = data.resolve("labels");
    if (name.endsWith(".mat")) {
      return RealLabels.withTruth(labels.resolve(name));
    }
    Path real = labels.resolve("real");
    String[] parts = name.split(":", 2);
    String column = parts.length > 1 ? parts[1] : "given";
    if (Files.exists(real.resolve(parts[0] + "-images.zip"))) {
      ImageFeatures images =
          ImageFeatures.defaults()
              .keptIn(out.resolve("vectors"))
              .withEncoder(ImageEncoder.read(dinov2.folder));
      return RealLabels.pictured(real, parts[0], column, images);
    }
    return Files.exists(real.resolve(parts[0] + "-scores.csv.gz"))
        ? RealLabels.scored(real, parts[0], column)
        : RealLabels.table(real, parts[0], column);
  }
}
