package org.latens.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.latens.cli.Invocation.SURVEY;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.internal.kernel.Simd;
import org.latens.testing.Fixtures;

/** Runs the finished jar and its launchers as processes. */
@DisabledOnOs(OS.WINDOWS)
class JarIT {
  private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin/java");
  private static final Path JAR = Fixtures.root().resolve("cli/target/latens.jar");

  @TempDir Path folder;

  @Test
  void aBareJarTakesTheVectorPathWithoutAWarning() throws Exception {
    assumeTrue(Simd.obstacle().orElse("--add-modules").contains("--add-modules"));
    Invocation version = finish(command(JAVA, "-jar", JAR, "--version")).succeeds();
    assertThat(version.out()).contains("kernels: vector");
    assertThat(version.err()).doesNotContain("WARNING");
  }

  @Test
  void thePlainKernelsTakeOverWithoutTheOptimisingCompiler() throws Exception {
    Invocation fit =
        finish(
            command(
                JAVA,
                "-XX:TieredStopAtLevel=1",
                "-jar",
                JAR,
                "network",
                "fit",
                SURVEY,
                "--out",
                folder));
    assertThat(fit.succeeds().err()).contains("plain kernels");
    assertThat(Files.readString(folder.resolve("communities.csv"))).contains("racing_thoughts");
  }

  @Test
  void theLauncherNamesAMissingTool() throws Exception {
    Path launcher = Files.copy(Fixtures.root().resolve("latens"), folder.resolve("latens"));
    ProcessBuilder bare = command("/bin/sh", launcher, "--version");
    bare.environment().clear();
    bare.environment().put("PATH", folder.toString());
    assertThat(finish(bare).err()).contains("needs a JDK");
    bare.environment().put("JAVA_HOME", System.getProperty("java.home"));
    assertThat(finish(bare).err()).contains("needs Apache Maven");
  }

  @Test
  void aKillWhileWritingLeavesTheEarlierOutputWhole() throws Exception {
    byte[] earlier = simulateSmall();
    Process process = simulateLarge(JAVA).start();
    while (process.isAlive() && hidden().isEmpty()) {
      Thread.onSpinWait();
    }
    process.destroyForcibly().waitFor();
    assertThat(hidden()).as("the kill came in mid-write").isNotEmpty();
    assertThat(folder.resolve("data.csv")).hasBinaryContent(earlier);
    simulateSmall();
    assertThat(hidden()).isEmpty();
  }

  @Test
  void aWriteThatRunsOutOfRoomLeavesTheEarlierOutputWhole() throws Exception {
    byte[] earlier = simulateSmall();
    // A limit on file size makes the system refuse a write, as a full disk does.
    Invocation full =
        finish(simulateLarge("/bin/sh", "-c", "ulimit -f 200; exec \"$@\"", "sh", JAVA));
    assertThat(full.code()).isEqualTo(1);
    assertThat(full.err()).contains("File too large").doesNotContain("\tat ");
    assertThat(folder.resolve("data.csv")).hasBinaryContent(earlier);
    assertThat(hidden()).isEmpty();
  }

  private byte[] simulateSmall() throws IOException {
    Invocation.latens("network", "simulate", "--rows", 20, "--out", folder).succeeds();
    return Files.readAllBytes(folder.resolve("data.csv"));
  }

  private ProcessBuilder simulateLarge(Object... start) {
    Stream<Object> rest =
        Stream.of("-jar", JAR, "network", "simulate", "--rows", 30_000, "--out", folder);
    return command(Stream.concat(Stream.of(start), rest).toArray());
  }

  private List<String> hidden() {
    return Stream.of(folder.toFile().list()).filter(name -> name.endsWith(".part")).toList();
  }

  private static ProcessBuilder command(Object... words) {
    return new ProcessBuilder(Stream.of(words).map(String::valueOf).toList());
  }

  private static Invocation finish(ProcessBuilder command) throws Exception {
    Process process = command.start();
    String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
    return new Invocation(process.waitFor(), out, err);
  }
}
