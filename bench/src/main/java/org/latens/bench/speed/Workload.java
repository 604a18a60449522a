package org.latens.bench.speed;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/**
 * One piece of work that Latens and its peers each do on the same input.
 *
 * <p>A peer's script gets its own arguments and then the input folder, the number of threads and
 * the number of repeats. It prints {@code seconds S} after each repeat, and {@code answer} with
 * some numbers after the last.
 */
public interface Workload {
  /** A script in bench/peers and its own arguments. */
  record Peer(String name, String script, List<String> arguments) {}

  /** Whether two answers count as the same, and by what measure. */
  record Agreement(boolean holds, String detail) {}

  /** The name that selects it on the command line. */
  String name();

  /** Writes the input that every side reads; {@code data} is the folder of public data. */
  void writeInput(Path data, Path folder) throws IOException;

  /** Reads the input, untimed, and returns the work to time, which gives its answer. */
  Supplier<double[]> load(Path folder, int threads) throws IOException;

  /** The peers; ratios are given against each. */
  List<Peer> peers();

  Agreement compare(double[] ours, double[] theirs);

  /** How often Latens repeats the work in one process; the first time includes its warm-up. */
  default int repeats() {
    return 8;
  }

  /** How often a peer repeats it. */
  default int peerRepeats() {
    return 2;
  }
}
