package org.latens.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.latens.labels.Verdicts;
import org.latens.testing.Patience;

/** The server runs in a process of its own, and whatever it has called saved must survive. */
@DisabledOnOs(OS.WINDOWS)
class MishapTest {
  @TempDir Path out;
  private final Map<String, String> saved = new ConcurrentHashMap<>();
  private Process server;

  @AfterEach
  void everySavedRowIsThere() throws Exception {
    server.destroyForcibly().waitFor();
    Verdicts verdicts = Notes.open(out).verdicts();
    assertThat(saved).isNotEmpty();
    saved.forEach((id, label) -> assertThat(verdicts.get(id, label)).as(id).contains(true));
    try (ReviewApp again = Notes.serve(out)) {
      assertThat(new Client(again.address()).next("doubtful").get("id")).isNotIn(saved.keySet());
    }
  }

  @Test
  void aKillWhileSavingAndRetrainingBesideAnotherRun() throws Exception {
    Client page = serve("unlimited");
    assertThatThrownBy(() -> Notes.serve(out)).hasMessageContaining("in use");
    Thread reviewer =
        new Thread(
            () -> {
              try {
                while (saved.size() < Notes.ROWS - 2) {
                  save(page);
                  page.post("retrain", Map.of());
                }
              } catch (IOException | InterruptedException killed) {
                // The page has lost its server.
              }
            });
    reviewer.start();
    Patience.until(() -> saved.size() >= 3, saved::toString);
    Notes.open(out).add(ReviewFolderTest.one("gone", "sea", true));
    saved.put("gone", "sea");
    Patience.until(() -> saved.size() >= 25, saved::toString);
    server.destroyForcibly();
    reviewer.join();
  }

  /** A limit on the size of files fails a write part of the way through, as a full disk does. */
  @Test
  void aFullDisk() throws Exception {
    Client page = serve("4");
    String review = Files.readString(out.resolve("review.csv"));
    HttpResponse<String> response = save(page);
    while (response.statusCode() == 200) {
      response = save(page);
    }
    assertThat(response.body()).contains("journal.jsonl", "try again");
    assertThat(out.resolve("journal.jsonl")).content().endsWith("\n");

    page.ask("retrain", Map.of());
    assertThat((String) page.settled().get("problem")).contains("files were not written");
    assertThat(page.settled()).containsEntry("checked", (long) saved.size());
    assertThat(out.resolve("review.csv")).hasContent(review);
  }

  private HttpResponse<String> save(Client page) throws IOException, InterruptedException {
    Map<?, ?> row = page.next("doubtful");
    HttpResponse<String> response = page.save(row, "row");
    if (response.statusCode() == 200) {
      saved.put((String) row.get("id"), Client.trueLabel(row));
    }
    return response;
  }

  private Client serve(String blocksInAFile) throws IOException {
    Notes.clean(out);
    server =
        new ProcessBuilder(
                "sh",
                "-c",
                "ulimit -f " + blocksInAFile + " && exec \"$@\" 2>/dev/null",
                "sh",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path"),
                Notes.class.getName(),
                out.toString())
            .start();
    return new Client(URI.create(server.inputReader(UTF_8).readLine()));
  }
}
