package org.latens.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.internal.Json;
import org.latens.export.ResultFolder;
import org.latens.export.internal.QualityView;
import org.latens.labels.Cleaning;
import org.latens.labels.Learner;
import org.latens.testing.Patience;

class ReviewAppTest {
  @TempDir Path out;

  @Test
  void theAuditGoesOnWhereItStoppedAndMeasuresTheTags() throws Exception {
    List<Object> seen = new ArrayList<>();
    for (int session = 0; session < 2; session++) {
      try (ReviewApp app = Notes.serve(out)) {
        Client page = new Client(app.address());
        for (int k = 0; k < 15; k++) {
          Map<?, ?> row = page.next("");
          seen.add(row.get("id"));
          assertThat(page.save(row, "audit").statusCode()).isEqualTo(200);
        }
        Map<?, ?> quality = (Map<?, ?>) page.settled().get("quality");
        Map<?, ?> share = (Map<?, ?>) quality.get("falseShare");
        assertThat(quality.get("checkedRows")).isEqualTo(15L * (session + 1));
        assertThat(12.0 / 72).isBetween((Double) share.get("low"), (Double) share.get("high"));
      }
    }
    List<String> order =
        Files.readAllLines(out.resolve("audit.csv")).stream().map(l -> l.split(",", 2)[0]).toList();
    assertThat(seen).isEqualTo(order.subList(1, 31));
    assertThat(Notes.open(out).gold().ids()).hasSize(30);
    assertThat(Files.readString(out.resolve("review.csv"))).doesNotContain(",yes,");
  }

  @Test
  void theAuditCountsDownWhateverItFindsAndAWrongClassIsOneError() throws Exception {
    try (ReviewApp app = Notes.serveClasses(out, 4)) {
      Client page = new Client(app.address());
      long wrong = 0;
      for (long left = 100; left > 0; left--) {
        assertThat(page.ask("status", Map.of())).containsEntry("auditLeft", left);
        Map<?, ?> row = page.next("audit");
        assertThat((Long) row.get("row")).as("a labelled row").isLessThan(120);
        wrong += (Long) row.get("row") % 7 == 0 ? 1 : 0;
        page.saveClass(row, "audit");
      }
      page.saveClass(page.next("unlabelled"), "row");
      Map<String, Object> status = page.settled();
      assertThat(status)
          .containsAllEntriesOf(
              Map.of("auditLeft", 0L, "dropped", wrong, "added", 0L, "labelled", 1L));
      List<?> left = (List<?>) status.get("errorsLeft");
      assertThat(18.0 - wrong)
          .isBetween(((Number) left.get(0)).doubleValue(), ((Number) left.get(1)).doubleValue());
      assertThat(((Number) left.get(1)).doubleValue()).isLessThanOrEqualTo(20);
      assertThat(page.ask("next", Map.of("queue", "doubtful"))).containsEntry("left", 20L);
    }
  }

  @Test
  void newProbabilitiesDoNotWaitForATraining() throws Exception {
    Notes.clean(out);
    CompletableFuture<Void> writing = new CompletableFuture<>();
    CompletableFuture<Void> mayWrite = new CompletableFuture<>();
    Function<Cleaning, ResultFolder> slow =
        cleaning -> {
          writing.complete(null);
          mayWrite.join();
          return ResultFolder.of(cleaning);
        };
    try (ReviewApp app =
        ReviewApp.start(Notes.open(out), List.of(), Notes.CLEANER, slow, Notes.RUN, 0)) {
      Client page = new Client(app.address());
      try {
        page.ask("retrain", Map.of());
        writing.join();
        page.save(page.next("audit"), "audit");
        Patience.until(() -> page.ask("status", Map.of()).get("judging").equals(false), () -> "");
      } finally {
        mayWrite.complete(null);
      }
      assertThat(page.settled()).containsEntry("unwritten", 1L);
    }
  }

  @Test
  void takesUpTheScoresOfARunBesideIt() throws Exception {
    try (ReviewApp app = Notes.serve(out)) {
      Client page = new Client(app.address());
      ReviewFolder folder = Notes.open(out);
      Cleaning other = Notes.CLEANER.withLearner(Learner.auto()).clean(Notes.data(), Notes.RUN);
      Object expected = Json.parseObject(Json.compact(QualityView.of(other.quality())));
      assertThat(page.settled().get("quality")).isNotEqualTo(expected);
      folder.write(ResultFolder.of(other), other.evidence());
      Patience.until(() -> page.settled().get("quality").equals(expected), page::settled);
    }
  }

  @Test
  void doubtfulRowsComeFirstAndDoNotCountAsTheAudit() throws Exception {
    try (ReviewApp app = Notes.serve(out)) {
      Client page = new Client(app.address());
      for (int k = 0; k < 8; k++) {
        page.save(page.next("doubtful"), "row");
      }
      Map<String, Object> status = page.settled();
      assertThat((Long) status.get("dropped")).as("of 12 in 60 rows").isGreaterThanOrEqualTo(5);
      assertThat(status).containsEntry("audited", 0L).containsEntry("unwritten", 8L);
      assertThat(status).doesNotContainKey("errorsLeft");
      assertThat(page.ask("next", Map.of("queue", "audit"))).containsEntry("left", 60L);

      page.ask("retrain", Map.of());
      assertThat(page.settled()).containsEntry("unwritten", 0L).containsEntry("problem", "");
      assertThat(Files.readString(out.resolve("review.csv"))).contains(",no,", ",yes,");
    }
  }

  @Test
  void seesWhatOthersRecordAndKeepsItsCorrectionsFromARepeatedFile(@TempDir Path elsewhere)
      throws Exception {
    Path given = Files.writeString(elsewhere.resolve("v.csv"), "id,label,verdict\nn0,hill,yes\n");
    try (ReviewApp app = Notes.serve(out)) {
      Client page = new Client(app.address());
      Notes.open(out).add(given);
      Notes.type(out.resolve("review.csv"), "n5", "town", "no");
      Patience.until(() -> page.settled().get("unwritten").equals(2L), page::settled);
      Map<?, ?> row = (Map<?, ?>) page.ask("next", Map.of("row", 0)).get("row");
      assertThat(page.save(row, "row").statusCode()).isEqualTo(200);
      assertThat(page.save(row, "row").statusCode()).isEqualTo(409);
    }
    ReviewFolder folder = Notes.open(out);
    folder.add(given);
    assertThat(folder.verdicts().get("n0", "hill")).contains(false);
  }

  @Test
  void findsSimilarRows() {
    String[] texts = {"the red boat", "the hill", "A red Boat sails", "the red tram", "unrelated"};
    Features words = Features.of(new double[5][0]).withTexts(List.of(Column.text("note", texts)));
    assertThat(new SimilarRows(words).nearest(0, 4)).startsWith(2).containsOnly(1, 2, 3);

    double[][] numbers = {{0, 0}, {1, 0}, {0, 100}, {0.1, 9000}, {1, 9000}};
    assertThat(new SimilarRows(Features.of(numbers)).nearest(0, 1)).containsExactly(2);
  }

  @Test
  void answersOnlyItsOwnPage() throws Exception {
    try (ReviewApp app = Notes.serve(out)) {
      URI address = app.address();
      String home = address.getPath();
      String host = "Host: " + address.getAuthority();
      assertThat(address.toString()).matches("http://127\\.0\\.0\\.1:\\d+/[0-9a-f]{32}/");
      assertThat(status(address, "GET " + home, host)).isEqualTo(200);
      assertThat(status(address, "GET /", host)).isEqualTo(403);
      assertThat(status(address, "GET /" + "0".repeat(32) + "/", host)).isEqualTo(403);
      assertThat(status(address, "GET " + home, "Host: other.example")).isEqualTo(403);
      for (String origin : List.of("http://other.example", "null", "http://127.0.0.1:1")) {
        assertThat(status(address, "POST " + home + "api/retrain", host + "\r\nOrigin: " + origin))
            .isEqualTo(403);
      }
      for (String path : List.of("review.csv", "../review.csv", "%2e%2e/pom.xml", "api/status")) {
        assertThat(status(address, "GET " + home + path, host)).isEqualTo(404);
      }
      Client page = new Client(address);
      String tooLong = "x".repeat(LocalServer.LARGEST_REQUEST);
      assertThat(page.post("next", Map.of("query", tooLong)).statusCode()).isEqualTo(413);
      Map<String, Object> otherRow =
          Map.of("row", 1, "id", "n2", "revision", 0, "checked", "row", "verdicts", Map.of());
      assertThat(page.post("save", otherRow).statusCode()).isEqualTo(400);
      assertThat(page.post("next", Map.of("row", 60)).statusCode()).isEqualTo(400);
    }
  }

  @Test
  void theAddressForACommandLineHasNoTokenAndLeadsToThePageOnce() throws Exception {
    try (ReviewApp app = Notes.serve(out)) {
      URI once = app.oneUseAddress();
      String host = "Host: " + once.getAuthority();
      assertThat(once.toString()).doesNotContain(app.address().getPath());
      assertThat(status(once, "POST " + once.getPath() + "api/status", host)).isEqualTo(403);
      assertThat(status(once, "GET " + once.getPath(), "Host: other.example")).isEqualTo(403);
      try (InputStream page = once.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
        assertThat(page).asString(UTF_8).contains("Save and next");
      }
      assertThat(status(once, "GET " + once.getPath(), host)).isEqualTo(403);
    }
  }

  @Test
  void port80NeedNotBeNamed() throws Exception {
    try (LocalServer server = new LocalServer(80)) {
      server.start(new byte[] {'x'}, Map.of(), Map.of());
      String page = "GET " + server.address().getPath();
      for (String host : List.of("127.0.0.1", "127.0.0.1:80")) {
        assertThat(status(server.address(), page, "Host: " + host + "\r\nOrigin: http://" + host))
            .isEqualTo(200);
      }
      assertThat(status(server.address(), page, "Host: 127.0.0.1:81")).isEqualTo(403);
    } catch (InputException taken) {
      abort("port 80 is in use or not allowed");
    }
  }

  @Test
  void aBusyPortAndAFolderInUseAreNamed(@TempDir Path other) throws Exception {
    try (ReviewApp app = Notes.serve(out)) {
      int port = app.address().getPort();
      assertThatThrownBy(() -> Notes.serve(out)).hasMessageContaining("in use by another review");
      assertThatThrownBy(
              () ->
                  ReviewApp.start(
                      Notes.open(other),
                      List.of(),
                      Notes.CLEANER,
                      (Cleaning c) -> ResultFolder.of(c),
                      Notes.RUN,
                      port))
          .hasMessageContaining("port " + port + " is in use");
    }
    Notes.serve(other).close();
  }

  private static int status(URI server, String request, String headers) throws IOException {
    try (Socket socket = new Socket(server.getHost(), server.getPort())) {
      String text = request + " HTTP/1.1\r\n" + headers + "\r\nContent-Length: 0\r\n\r\n";
      socket.getOutputStream().write(text.getBytes(UTF_8));
      BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
      return Integer.parseInt(in.readLine().split(" ", -1)[1]);
    }
  }
}
