package org.latens.bench.speed;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.latens.core.internal.Names;

/** The list of workloads, and the process in which Latens runs one. */
public final class Workloads {
  private Workloads() {}

  static List<Workload> all() {
    List<Workload> all = new ArrayList<>(PardEpochWorkload.all());
    all.add(LassoPathWorkload.gaussian());
    all.add(new GlassoPathWorkload());
    all.add(LassoPathWorkload.logistic());
    all.add(LassoPathWorkload.poisson());
    all.add(new DefaultNetworkWorkload());
    return all;
  }

  static Workload named(String name) {
    List<Workload> all = all();
    return all.get(Names.require("workload", name, all.stream().map(Workload::name).toList()));
  }

  /** Takes a workload's name and then speaks as a peer's script does. */
  public static void main(String[] arguments) throws IOException {
    Supplier<double[]> work =
        named(arguments[0]).load(Path.of(arguments[1]), Integer.parseInt(arguments[2]));
    double[] answer = {};
    for (int left = Integer.parseInt(arguments[3]); left > 0; left--) {
      long start = System.nanoTime();
      answer = work.get();
      System.out.println("seconds " + (System.nanoTime() - start) / 1e9);
    }
    System.out.println(
        "answer "
            + Arrays.stream(answer).mapToObj(Double::toString).collect(Collectors.joining(" ")));
  }
}
