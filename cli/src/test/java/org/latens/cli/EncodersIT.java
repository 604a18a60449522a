package org.latens.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchService;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.latens.testing.Fixtures;

/** What only a process of its own shows about jobs with a sentence encoder. */
@DisabledOnOs(OS.WINDOWS)
class EncodersIT {
  private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin/java");
  private static final Path JAR = Fixtures.root().resolve("cli/target/latens.jar");
  private static final Path STRACE = Path.of("/usr/bin/strace");
  private static final Path TURKISH = Fixtures.testCase("encoders/encoder-turkish-locale");
  private static final Path FOLDER = Fixtures.testCase("encoders/encoder-external-data/model");

  @TempDir Path folder;

  @Test
  void scoresAreTheSameInTurkish() throws Exception {
    Fixtures.assumeBundledEncoder();
    run(List.of(JAVA), training("bundled"));
    for (String language : List.of("en", "tr")) {
      run(
          List.of(JAVA, "-Duser.language=" + language),
          List.of(
              "labels", "predict", "m", TURKISH.resolve("new.csv"), "--out", language + ".csv"));
    }
    assertThat(folder.resolve("tr.csv")).hasSameBinaryContentAs(folder.resolve("en.csv"));
  }

  @Test
  void noTemporaryFolderStays() throws Exception {
    Path temporary = Files.createDirectory(folder.resolve("tmp"));
    run(List.of(JAVA, "-Djava.io.tmpdir=" + temporary), training(FOLDER));
    assertThat(temporary).isEmptyDirectory();
  }

  /** The signal comes as the first library is being unpacked. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void noTemporaryFolderStaysAfterSigterm() throws Exception {
    Path temporary = Files.createDirectory(folder.resolve("tmp"));
    try (WatchService watcher = temporary.getFileSystem().newWatchService()) {
      temporary.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
      Process process = start(List.of(JAVA, "-Djava.io.tmpdir=" + temporary), training(FOLDER));
      assertThat(watcher.poll(2, TimeUnit.MINUTES)).isNotNull();
      process.destroy();
      assertThat(process.waitFor()).isNotZero();
    }
    assertThat(temporary).isEmptyDirectory();
  }

  /** Native code is traced too, and any attempt fails before it reaches the network. */
  @Test
  void aJobOpensNoConnection() throws Exception {
    assumeTrue(Files.isExecutable(STRACE), "skipped: no strace");
    String calls = "connect,sendto,sendmsg,sendmmsg";
    run(
        List.of(
            STRACE,
            "-f",
            "--output=calls",
            "--trace=openat," + calls,
            "--inject=" + calls + ":error=ENETUNREACH",
            JAVA),
        training(FOLDER));
    List<String> lines = Files.readAllLines(folder.resolve("calls"));
    assertThat(lines).anyMatch(line -> line.contains("libtokenizers.so"));
    assertThat(lines).anyMatch(line -> line.contains("libonnxruntime.so"));
    assertThat(lines).noneMatch(line -> line.contains("AF_INET"));
  }

  private static List<Object> training(Object encoder) {
    return List.of(
        "labels",
        "train",
        TURKISH.resolve("items.csv"),
        "--text=title",
        "--encoder=" + encoder,
        "--method=ridge",
        "--out=m");
  }

  private void run(List<Object> java, List<Object> arguments) throws Exception {
    int code = start(java, arguments).waitFor();
    assertThat(code).as(Files.readString(folder.resolve("log"))).isZero();
  }

  private Process start(List<Object> java, List<Object> arguments) throws Exception {
    List<String> words =
        Stream.of(java, List.<Object>of("-jar", JAR), arguments)
            .flatMap(List::stream)
            .map(String::valueOf)
            .toList();
    return new ProcessBuilder(words)
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("log").toFile())
        .start();
  }
}
