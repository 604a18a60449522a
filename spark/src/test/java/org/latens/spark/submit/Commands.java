package org.latens.spark.submit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.io.TempDir;
import org.latens.spark.Frames;

/** Runs Spark's commands in a local session. In a command line, each %s is the next value. */
abstract class Commands {
  static final String RIDGE = " --method ridge --set lambda=1";

  final SparkSession spark = Frames.localSession(2);
  final StringWriter messages = new StringWriter();
  @TempDir Path folder;

  final void succeeds(String line, Object... values) {
    assertThat(run(line, values)).withFailMessage(messages::toString).isZero();
  }

  final void fails(String message, String line, Object... values) {
    assertThat(run(line, values)).withFailMessage(messages::toString).isEqualTo(2);
    assertThat(messages.toString()).contains(message).hasLineCount(1);
  }

  final Path file(String name, CharSequence text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  final List<String> header(String table) throws IOException {
    return List.of(Files.readAllLines(parts(table).get(0)).get(0).split(",", -1));
  }

  final List<String> lines(String table) throws IOException {
    List<String> lines = new ArrayList<>();
    for (Path part : parts(table)) {
      Files.readAllLines(part).stream().skip(1).forEach(lines::add);
    }
    return lines;
  }

  private int run(String line, Object... values) {
    messages.getBuffer().setLength(0);
    PrintWriter writer = new PrintWriter(messages);
    Iterator<Object> next = Arrays.asList(values).iterator();
    return Submit.run(
        writer,
        writer,
        Arrays.stream(line.split(" "))
            .map(word -> word.equals("%s") ? next.next().toString() : word)
            .toArray(String[]::new));
  }

  final List<Path> parts(String table) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(table))) {
      return files.filter(file -> file.toString().endsWith(".csv")).sorted().toList();
    }
  }
}
