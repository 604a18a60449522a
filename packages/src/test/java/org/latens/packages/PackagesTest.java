package org.latens.packages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each package's own tests, where its language and libraries are installed. */
class PackagesTest {
  private static final Path ROOT = Path.of(System.getProperty("latens.root")).toAbsolutePath();

  private record Outcome(int code, String output) {}

  @TempDir Path folder;

  @Test
  void python() throws InterruptedException {
    need(
        "python3 with the packages that .ci/python lists",
        run("python3", "-c", "import datasets, networkx, pandas, polars, psutil, pytest, sklearn"));
    passed(run("python3", "-m", "pytest", "-q", ROOT.resolve("python").toString()));
  }

  @Test
  void r() throws InterruptedException {
    String libraries =
        "'bit64', 'haven', 'igraph', 'jsonlite', 'processx', 'qgraph', 'testthat', 'utf8'";
    need("R with " + libraries, run("Rscript", "-e", "find.package(c(" + libraries + "))[[8]]"));
    passed(run("R", "CMD", "build", ROOT.resolve("r").toString()));
    assertThat(passed(run("R", "CMD", "check", "--no-manual", folder.toFile().list()[0])))
        .doesNotContain("WARNING");
  }

  @Test
  void bothStartJavaAsTheLauncherDoes() {
    for (String folder : List.of("python/src/latens", "r/inst")) {
      assertThat(ROOT.resolve(folder).resolve("jvm.options"))
          .hasSameTextualContentAs(ROOT.resolve("cli/src/dist/bin/jvm.options"));
    }
  }

  @Test
  void rKnowsTheSameRefusalsAsTheNetwork() throws IOException {
    String java = "network/src/main/java/org/latens/network/internal/data/Answers.java";
    assertThat(listed("r/R/columns.R", "no_answers <-")).isEqualTo(listed(java, "NO_ANSWER ="));
  }

  private static String listed(String file, String start) throws IOException {
    String source = Files.readString(ROOT.resolve(file));
    int first = source.indexOf('"', source.indexOf(start));
    return source.substring(first, source.indexOf(')', first)).replaceAll("\\s", "");
  }

  private static void need(String tools, Outcome probe) {
    if (probe.code() != 0) {
      assertThat(System.getProperty("latens.requirePackages")).as(probe.output()).isNull();
      System.err.println("Skipping a package's tests: they need " + tools + ".");
      abort("needs " + tools);
    }
  }

  private static String passed(Outcome outcome) {
    assertThat(outcome.code()).as(outcome.output()).isZero();
    return outcome.output();
  }

  private Outcome run(String... command) throws InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().put("LATENS_JAR", ROOT.resolve("cli/target/latens.jar").toString());
    builder.environment().put("XDG_CACHE_HOME", ROOT.resolve("packages/target/cache").toString());
    builder.environment().put("_R_CHECK_TESTS_NLINES_", "0");
    // R CMD check would otherwise fetch the repositories' indices to look for cycles.
    builder.environment().put("R_PROFILE_USER", ROOT.resolve("packages/offline.R").toString());
    try {
      Process process = builder.start();
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      return new Outcome(process.waitFor(), output);
    } catch (IOException notInstalled) {
      return new Outcome(-1, notInstalled.toString());
    }
  }
}
