package org.latens.spark.submit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.Matrix;
import org.latens.labels.Tagger;
import org.latens.spark.Catalogue;
import org.latens.spark.Frames;

class SubmitTest {
  private static final Path EXAMPLES = Path.of(System.getProperty("latens.root"), "examples");

  private final SparkSession spark = Frames.localSession(2);
  private final StringWriter messages = new StringWriter();
  @TempDir private Path folder;

  @Test
  void cleansACsvFileAndKeepsItsSpelling() throws IOException {
    StringBuilder csv = new StringBuilder("id,size,kind,tags\n");
    for (int row = 0; row < 120; row++) {
      String tags = row == 1 ? "big;=small" : row % 2 == 0 ? "big" : "'=small";
      csv.append(
          "00" + row + "," + (row == 5 ? "NA" : row % 2 == 0 ? "9" : "1") + ",k" + row % 3 + ",");
      csv.append(tags).append('\n');
    }
    Path data = Files.writeString(folder.resolve("items.csv"), csv);
    Path verdicts =
        Files.writeString(
            folder.resolve("checked.csv"), "id,label,verdict\n001,big,FALSE\n002,big,\n");

    succeeds(
        "labels",
        "clean",
        data,
        "--method",
        "ridge",
        "--set",
        "lambda=1",
        "--verified",
        verdicts,
        "--out",
        folder);

    assertThat(lines("review.csv")).hasSize(121).startsWith("001,big,0.0,no");
    assertThat(lines("cleaned.csv")).hasSize(120).contains("001,1,k1,'=small", "002,9,k2,big");
    Tagger tagger = Tagger.load(folder.resolve("model.latens"));
    assertThat(tagger.labels()).containsExactly("=small", "big");
    assertThat(tagger.categoryNames()).containsExactly("kind");
    assertThat(folder.resolve("summary.json")).content().contains("missing values");
  }

  @Test
  void trainsAndPredictsOnParquet() throws IOException {
    Catalogue catalogue = new Catalogue(4, 3);
    Path data = folder.resolve("items");
    Path model = folder.resolve("items.latens");
    catalogue.frame(spark, 100, 1).drop("id").write().parquet(data.toString());

    succeeds("labels", "train", data, "--method", "ridge", "--set", "lambda=1", "--out", model);
    succeeds("labels", "predict", model, data, "--out", folder.resolve("scores"));

    Matrix expected = Tagger.load(model).predict(catalogue.sample(0, 100).data().features());
    Dataset<Row> scores = spark.read().parquet(folder.resolve("scores").toString());
    assertThat(scores.columns()).containsExactly("id", "tag_a", "tag_b", "tag_c");
    assertThat(scores.collectAsList())
        .hasSize(100)
        .allMatch(row -> row.getFloat(2) == expected.get((int) row.getLong(0) - 1, 1));
  }

  @Test
  void fitsANetworkWithTheCommandLinesColumns() throws IOException {
    succeeds(
        "network",
        "fit",
        EXAMPLES.resolve("survey.csv"),
        "--method",
        "glasso",
        "--penalty",
        "0.2",
        "--communities",
        "2",
        "--out",
        folder);

    assertThat(header("edges.csv")).containsExactly("from", "to", "weight", "probability");
    assertThat(header("communities.csv"))
        .containsExactly("variable", "community", "also_in", "share_1", "share_2");
    assertThat(lines("edges.csv")).isNotEmpty();
  }

  @Test
  void badInputGivesOneMessageAndLeavesFilesAlone() throws IOException {
    Path songs = EXAMPLES.resolve("songs.csv");
    Path kept = Files.writeString(folder.resolve("review.csv"), "mine");

    fails(
        "does not exist",
        "labels",
        "train",
        folder.resolve("absent.csv"),
        "--out",
        folder.resolve("m"));
    fails("\"genre\"", "labels", "train", songs, "--tags", "genre", "--out", folder.resolve("m"));
    fails("is a folder with other files", "labels", "train", songs, "--out", folder);
    fails("would overlap the input", "labels", "train", kept, "--out", kept);
    fails("may hold verdicts", "labels", "clean", songs, "--out", folder);
    assertThat(folder.toFile().list()).containsExactly("review.csv");
  }

  @Test
  void refusesThePlainToolsOtherOptionsByName() {
    fails(
        "--sheet is not available on Spark",
        "labels",
        "train",
        "a.csv",
        "--sheet",
        2,
        "--out",
        "m");
    fails(
        "--samples is not available on Spark", "network", "fit", "--samples=9", "a", "--out", "b");
    succeeds("labels", "clean", "--help");
    assertThat(messages.toString())
        .contains("--shards", "--method: Only auto")
        .doesNotContain("--sheet");
  }

  private void succeeds(Object... arguments) {
    assertThat(run(arguments)).withFailMessage(messages::toString).isZero();
  }

  private void fails(String message, Object... arguments) {
    assertThat(run(arguments)).withFailMessage(messages::toString).isEqualTo(2);
    assertThat(messages.toString()).contains(message).hasLineCount(1);
  }

  private int run(Object... arguments) {
    messages.getBuffer().setLength(0);
    PrintWriter writer = new PrintWriter(messages);
    return Submit.run(
        writer, writer, Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
  }

  private List<String> header(String table) throws IOException {
    return List.of(Files.readAllLines(parts(table).get(0)).get(0).split(",", -1));
  }

  private List<String> lines(String table) throws IOException {
    List<String> lines = new ArrayList<>();
    for (Path part : parts(table)) {
      Files.readAllLines(part).stream().skip(1).forEach(lines::add);
    }
    return lines;
  }

  private List<Path> parts(String table) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(table))) {
      return files.filter(file -> file.toString().endsWith(".csv")).sorted().toList();
    }
  }
}
