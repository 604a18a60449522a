package org.latens.bench.claims;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.latens.bench.Peers;

/**
 * A script in bench/peers that stays running. It reads lines of two paths with a tab between them,
 * answers the request in the first file with lines of numbers in the second, and then prints a
 * line. Answers are kept for as long as the script and the request are the same.
 */
public final class Peer {
  static final Peer ABSENT = new Peer("", null);

  private final String script;
  private final @Nullable Path answers;
  private final Queue<Process> idle = new ConcurrentLinkedQueue<>();

  private Peer(String script, @Nullable Path answers) {
    this.script = script;
    this.answers = answers;
  }

  static Peer of(String script, Path answers) {
    return new Peer(script, answers);
  }

  /** Empty if the peers are not in use. */
  public Optional<double[][]> ask(Supplier<String> request) {
    if (answers == null) {
      return Optional.empty();
    }
    try {
      String text = request.get();
      byte[] asked = (Files.readString(Peers.script(script)) + text).getBytes(UTF_8);
      Path kept = Files.createDirectories(answers).resolve(UUID.nameUUIDFromBytes(asked) + ".txt");
      if (!Files.exists(kept)) {
        Path question = Files.writeString(Files.createTempFile(answers, "", ".request"), text);
        Path answer = Path.of(question + ".answer");
        run(question, answer);
        Files.move(answer, kept, StandardCopyOption.ATOMIC_MOVE);
        Files.delete(question);
      }
      return Optional.of(numbers(Files.readAllLines(kept)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void run(Path question, Path answer) throws IOException {
    Process process = idle.poll();
    if (process == null) {
      process =
          Peers.limited(new ProcessBuilder(Peers.command(script)), 1)
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
    }
    process.outputWriter(UTF_8).append(question + "\t" + answer + "\n").flush();
    if (process.inputReader(UTF_8).readLine() == null) {
      throw new IOException(script + " failed on " + question);
    }
    idle.add(process);
  }

  private static double[][] numbers(List<String> lines) {
    return lines.stream()
        .map(line -> Arrays.stream(line.strip().split(" +", -1)).mapToDouble(Double::parseDouble))
        .map(values -> values.toArray())
        .toArray(double[][]::new);
  }

  void close() {
    idle.forEach(Process::destroy);
  }
}
