package org.latens.spark.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.latens.core.internal.kernel.Simd;

/** The checks of spark/cluster-test, which submits this class to its cluster. */
public final class ClusterChecks {
  /** Returns what it measured, or throws an {@link AssertionError}. */
  interface Check {
    String run() throws Exception;
  }

  private final List<String> failed = new ArrayList<>();
  private int count;

  private ClusterChecks() {}

  /** Takes a folder for files, the plain tool's jar, and the process id of a worker to kill. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    SparkSession spark = SparkSession.builder().getOrCreate();
    PlainTool tool = new PlainTool(Path.of(arguments[1]));
    LabelChecks labels = new LabelChecks(spark);
    NetworkChecks networks = new NetworkChecks(spark);
    CommandChecks commands = new CommandChecks(spark, tool, folder);
    ClusterChecks checks = new ClusterChecks();
    checks.run("two executors with the driver's kernels", () -> executors(spark));
    checks.run("predictions equal one machine's", labels::predictions);
    for (String method : List.of("ridge", "pard", "auto")) {
      checks.run(method + " is within 0.01 of one machine", () -> labels.accuracy(method));
    }
    checks.run("cleaning ranks tags as well as one machine", labels::cleaning);
    checks.run("gold rows and copies across blocks", labels::goldRowsAndCopies);
    checks.run("empty partitions and nulls", labels::emptyPartitionsAndNulls);
    checks.run("the Gaussian network equals one machine's", networks::gaussian);
    checks.run("other families and resamples equal one machine's", networks::resampledMixture);
    checks.run("a submitted network equals the command line's", commands::network);
    checks.run("models move both ways", commands::models);
    checks.run("the jar reads verdicts and gold rows", commands::checks);
    checks.run("training on more than the driver's heap", labels::largerThanTheDriver);
    WorkerKiller killer = new WorkerKiller(spark, Long.parseLong(arguments[2]));
    checks.run("a killed worker changes nothing", () -> labels.killedWorker(killer));
    spark.stop();
    Files.writeString(folder.resolve("summary.txt"), checks.summary());
    System.exit(checks.failed.isEmpty() ? 0 : 1);
  }

  static void require(boolean holds, String measured) {
    if (!holds) {
      throw new AssertionError(measured);
    }
  }

  static String format(String pattern, double... values) {
    return String.format(Locale.ROOT, pattern, Arrays.stream(values).boxed().toArray());
  }

  /** Waits for both executors, so that the checks which follow are spread over both. */
  private static String executors(SparkSession spark) throws InterruptedException {
    // The list includes the driver.
    for (int wait = 0; wait < 600 && WorkerKiller.processes(spark) < 3; wait++) {
      Thread.sleep(500);
    }
    List<String> found =
        JavaSparkContext.fromSparkContext(spark.sparkContext())
            .parallelize(List.of(1, 2), 2)
            .map(task -> Simd.obstacle().orElse("vector"))
            .collect();
    String kernels = Simd.obstacle().orElse("vector");
    require(WorkerKiller.processes(spark) == 3, "an executor did not start");
    require(
        found.equals(List.of(kernels, kernels)), "the driver has " + kernels + "; tasks " + found);
    return "kernels: " + kernels;
  }

  private void run(String name, Check check) {
    count++;
    try {
      System.out.println("ok      " + name + ": " + check.run());
    } catch (Exception | AssertionError e) {
      failed.add(name);
      System.out.println("FAILED  " + name + ": " + e.getMessage());
      e.printStackTrace(System.err);
    }
  }

  private String summary() {
    return failed.isEmpty()
        ? "all " + count + " checks hold"
        : "FAILED "
            + failed.size()
            + " of "
            + count
            + " checks ("
            + String.join("; ", failed)
            + ")";
  }
}
