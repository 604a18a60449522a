package org.latens.spark.cluster;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The command line's jar, run in a process that has no Spark. */
record PlainTool(Path jar) {
  void run(Object... arguments) throws IOException, InterruptedException {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    List<String> command = new ArrayList<>(List.of(java.toString(), "-jar", jar.toString()));
    Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
    command.add("--quiet");
    int code = new ProcessBuilder(command).inheritIO().start().waitFor();
    ClusterChecks.require(code == 0, "exit code " + code + " from " + command);
  }
}
