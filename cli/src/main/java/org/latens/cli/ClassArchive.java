package org.latens.cli;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.latens.core.internal.AtomicFile;

/**
 * Makes the JVM's archive of loaded classes (class data sharing), with which later commands start
 * sooner. A launcher names the file in {@code latens.archive}, and hands it to the JVM once it
 * exists. The JVM ignores an archive of another jar or another Java, and then a new one is made.
 */
final class ClassArchive {
  private static final String JAR = System.getProperty("java.class.path");

  /** So that commands side by side, or a JVM that cannot share, do not try again and again. */
  private static final Duration BETWEEN_ATTEMPTS = Duration.ofHours(1);

  /** Other installations' archives go at this age. One that is still in use is made again. */
  private static final Duration KEPT = Duration.ofDays(30);

  private ClassArchive() {}

  /** If the archive is missing or stale, starts a process that makes it, and does not wait. */
  static Optional<Process> renew() {
    String name = System.getProperty("latens.archive", "");
    File archive = new File(name);
    boolean inUse = archive.exists() && System.getProperty("java.vm.info").contains("sharing");
    // The JVM would read a name with a path separator as two archives.
    if (inUse || !archive.isAbsolute() || name.contains(File.pathSeparator)) {
      return Optional.empty();
    }
    File attempt = new File(name + ".classes");
    if (attempt.lastModified() > new File(JAR).lastModified()
        && !older(attempt, BETWEEN_ATTEMPTS)) {
      return Optional.empty();
    }
    try {
      Files.createDirectories(archive.toPath().resolveSibling(""));
      Files.writeString(attempt.toPath(), "");
      return Optional.of(
          java("-XX:DumpLoadedClassList=" + attempt, ClassArchive.class.getName(), name));
    } catch (IOException unwritable) {
      // Without an archive, commands only start more slowly.
      return Optional.empty();
    }
  }

  /** Loads the classes of the usual jobs, which the JVM lists, and has that list archived. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path archive = Path.of(arguments[0]);
    Path cache = Objects.requireNonNull(archive.getParent());
    Path scratch = Files.createTempDirectory(cache, "draft");
    try {
      Rehearsal.run(scratch);
      Path draft = scratch.resolve("draft.jsa");
      String list = "-XX:SharedClassListFile=" + archive + ".classes";
      if (java("-Xshare:dump", list, "-XX:SharedArchiveFile=" + draft).waitFor() == 0) {
        AtomicFile.write(archive, out -> Files.copy(draft, out));
      }
    } finally {
      try (Stream<Path> all = Files.walk(cache)) {
        all.filter(path -> path.startsWith(scratch) || isAbandoned(cache.relativize(path), path))
            .sorted(Comparator.reverseOrder())
            .forEach(path -> path.toFile().delete());
      }
    }
  }

  private static boolean isAbandoned(Path name, Path path) {
    return name.getName(0).toString().matches("\\d+\\.jsa(\\.classes)?|draft\\d+")
        && older(path.toFile(), KEPT);
  }

  private static boolean older(File file, Duration age) {
    return System.currentTimeMillis() - file.lastModified() > age.toMillis();
  }

  private static Process java(String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("--add-modules=jdk.incubator.vector", "-cp", JAR));
    // An archive serves only a JVM with pointers of its size, and a heap above 32 GB has wide ones.
    boolean narrow = System.getProperty("java.vm.compressedOopsMode") != null;
    command.add(narrow ? "-XX:+UseCompressedOops" : "-XX:-UseCompressedOops");
    command.addAll(List.of("-XX:+UseSerialGC", "-Xmx1g"));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command)
        .redirectOutput(Redirect.DISCARD)
        .redirectError(Redirect.DISCARD)
        .start();
  }
}
