package org.latens.bench.cleaning;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.core.internal.Names;
import org.latens.core.internal.Rng;
import org.latens.labels.Cleaner;
import org.latens.labels.Cleaning;
import org.latens.labels.Evidence;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times judging alone, as a review repeats it, on invented rows with scores of their own. */
@Command(name = "judging", mixinStandardHelpOptions = true)
public final class JudgingBenchmark implements Callable<Integer> {
  private static final int REPEATS = 5;
  private static final double TAGS_IN_ROW = 3;

  @Option(names = "--rows")
  private int rows = 100_000;

  @Option(names = "--labels")
  private int labels = 100;

  @Option(names = "--gold", split = ",", description = "Numbers of gold rows.")
  private List<Integer> budgets = List.of(0, 100, 500);

  @Option(names = "--threads")
  private int threads = Run.defaults().threads();

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new JudgingBenchmark()).execute(arguments));
  }

  @Override
  public Integer call() {
    Rng rng = Rng.of(1, "judging");
    double[][] scores = new double[rows][labels];
    boolean[][] truth = new boolean[rows][labels];
    boolean[][] given = new boolean[rows][labels];
    for (int row = 0; row < rows; row++) {
      for (int label = 0; label < labels; label++) {
        scores[row][label] = Math.pow(rng.nextDouble(), labels / TAGS_IN_ROW);
        truth[row][label] = rng.nextDouble() < scores[row][label];
        given[row][label] = rng.nextDouble() < (truth[row][label] ? 0.7 : 1.0 / labels);
      }
    }
    List<String> names = Names.numbered("label", 1, labels);
    TaggedData data = TaggedData.of(Features.of(new double[rows][0]), LabelSets.of(names, given));
    Labelled set = Labelled.of(data, LabelSets.of(names, truth));
    Run run = Run.defaults().withThreads(threads);
    Evidence evidence = Cleaner.defaults().withScores(Matrix.of(scores)).score(data, run);
    System.out.println("| Gold rows | Seconds | Of this thread's processor time |\n|---|---|---|");
    for (int budget : budgets) {
      Cleaner cleaner = Cleaner.defaults().withGold(set.gold(IntStream.range(0, budget).toArray()));
      double seconds = Double.POSITIVE_INFINITY;
      double busy = Double.POSITIVE_INFINITY;
      for (int repeat = 0; repeat < REPEATS; repeat++) {
        long start = System.nanoTime();
        long used = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        Cleaning cleaning = cleaner.judge(evidence, run);
        cleaning.tags();
        cleaning.missing();
        seconds = Math.min(seconds, (System.nanoTime() - start) / 1e9);
        busy =
            Math.min(
                busy, (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - used) / 1e9);
      }
      System.out.println(String.format(Locale.ROOT, "| %d | %.2f | %.2f |", budget, seconds, busy));
    }
    return 0;
  }
}
