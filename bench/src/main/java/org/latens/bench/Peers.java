package org.latens.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.latens.core.InputException;

/** Commands that run the scripts in bench/peers with the programs that bench/run installs. */
public final class Peers {
  private Peers() {}

  /** Runs a Python or R script, by its extension. */
  public static List<String> command(String script, String... arguments) {
    String home = System.getenv("LATENS_PEERS");
    if (home == null) {
      throw new InputException("LATENS_PEERS is not set; start this benchmark with bench/run");
    }
    List<String> command = new ArrayList<>();
    command.add(
        Path.of(home, script.endsWith(".R") ? "r/bin/Rscript" : "python/bin/python").toString());
    command.add(script(script).toString());
    command.addAll(List.of(arguments));
    return command;
  }

  public static Path script(String name) {
    return Path.of(System.getProperty("latens.root", "."), "bench/peers", name);
  }

  /** Holds a process's numerical libraries to the given threads. */
  public static ProcessBuilder limited(ProcessBuilder builder, int threads) {
    // Left to itself, OpenBLAS picks the best kernel for the processor.
    builder.environment().keySet().removeIf(name -> name.startsWith("OPENBLAS_"));
    for (String library : List.of("OMP", "MKL", "OPENBLAS")) {
      builder.environment().put(library + "_NUM_THREADS", Integer.toString(threads));
    }
    return builder;
  }
}
