package org.latens.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.latens.cli.Invocation.SONGS;
import static org.latens.cli.Invocation.latens;
import static org.latens.cli.ReviewLines.judged;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The songs here have no ids, so verdicts go by row number. */
class ReviewLoopTest {
  @TempDir Path folder;
  private Path data;
  private Path out;
  private Path review;
  private List<String> rows;
  private List<String> marked;

  @BeforeEach
  void cleanAndMarkSomeTags() throws IOException {
    rows =
        new ArrayList<>(
            Files.readAllLines(SONGS).stream()
                .limit(80)
                .map(line -> line.split(",", 2)[1])
                .toList());
    data = Files.write(folder.resolve("songs.csv"), rows);
    out = folder.resolve("out");
    review = out.resolve("review.csv");
    clean(out).succeeds();
    List<String> lines = Files.readAllLines(review);
    for (int line = 1; line <= 6; line++) {
      lines.set(line, judged(lines.get(line), line % 2 == 0 ? "yes" : "no"));
    }
    Files.write(review, lines);
    marked = verdicts(review);
    assertThat(marked).hasSize(6);
  }

  @Test
  void aRerunKeepsVerdictsEvenOnLabelsThatItLeavesOut() throws IOException {
    clean(out, "--top-labels", 2).succeeds();
    assertThat(verdicts(review)).isEqualTo(marked);
    clean(out, "--exclude", "tempo").succeeds();
    assertThat(verdicts(review)).isEqualTo(marked);
  }

  @Test
  void givenVerdictsJoinTheFoldersAndWinAConflict() throws IOException {
    String changed = marked.stream().filter(line -> line.endsWith("no")).findFirst().orElseThrow();
    String corrected = changed.replaceFirst("no$", "yes");
    Path given = Files.write(folder.resolve("given.csv"), List.of("id,label,verdict", corrected));
    assertThat(clean(out, "--verified", given).succeeds().err()).contains("changes the verdict");
    assertThat(verdicts(review)).hasSize(6).contains(corrected).doesNotContain(changed);
  }

  @Test
  void reorderedRowsAreRefusedWhereverTheVerdictsAre() throws IOException {
    Path moved = Files.copy(review, folder.resolve("download.csv"));
    Collections.reverse(rows.subList(1, rows.size()));
    Files.write(data, rows);
    clean(out).isRefused("reordered", "is now row");
    clean(folder.resolve("elsewhere"), "--verified", moved).isRefused("reordered");
    latens("labels", "train", data, "--verified", moved, "--out", folder.resolve("model"))
        .isRefused("reordered");
    assertThat(review).hasSameBinaryContentAs(moved);
  }

  @Test
  void aVerdictThatIsNeitherYesNorNoStopsTheRun() throws IOException {
    Files.writeString(review, Files.readString(review).replaceFirst(",no,", ",maybe,"));
    clean(out).isRefused("review.csv", "line 2", "maybe");
    assertThat(Files.readString(review)).contains("maybe");
  }

  @Test
  void theAppGoesOnFromTheFoldersResultAndPrintsItsAddressFirst() throws Exception {
    byte[] summary = Files.readAllBytes(out.resolve("summary.json"));
    StringWriter printed = new StringWriter();
    String[] command = {"labels", "review", data.toString(), "--out", out.toString(), "--no-open"};
    Thread app =
        new Thread(
            () -> Main.run(new PrintWriter(printed), new PrintWriter(new StringWriter()), command));
    app.start();
    try {
      while (app.isAlive() && !printed.toString().contains("Ctrl-C")) {
        Thread.sleep(20);
      }
      URI address = URI.create(printed.toString().lines().findFirst().orElseThrow());
      try (InputStream page = address.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
        assertThat(page).asString(UTF_8).contains("Save and next");
      }
      assertThat(out.resolve("summary.json")).hasBinaryContent(summary);
      latens((Object[]) command).isRefused("in use by another review");
      latens(
              "labels",
              "review",
              data,
              "--out",
              folder.resolve("other"),
              "--port",
              address.getPort())
          .isRefused("is in use", "--port");
      clean(out).succeeds();
      assertThat(verdicts(review)).isEqualTo(marked);
    } finally {
      app.interrupt();
      app.join();
    }
  }

  private Invocation clean(Path into, Object... options) {
    return latens(
        Stream.concat(
                Stream.of("labels", "clean", data, "--method", "ridge", "--out", into),
                Stream.of(options))
            .toArray());
  }

  private static List<String> verdicts(Path file) throws IOException {
    return Files.readAllLines(file).stream()
        .map(ReviewLines::brief)
        .filter(line -> line.matches(".*,(yes|no)"))
        .sorted()
        .toList();
  }
}
