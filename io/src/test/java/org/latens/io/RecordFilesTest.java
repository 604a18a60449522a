package org.latens.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.Features;
import org.latens.core.TaggedData;
import org.latens.io.internal.sheet.TextRecord;
import org.latens.testing.Fixtures;

/** JSON and Parquet. tables/make.py wrote the files. */
class RecordFilesTest extends Reads {
  private static Path sample(String name) {
    return resource("tables/" + name);
  }

  private static List<Map<String, String>> cells(Path file) {
    List<Map<String, String>> rows = new ArrayList<>();
    for (TextRecord record : TextRecord.readAll(file, List.of())) {
      rows.add(new LinkedHashMap<>());
      record.columns().forEach(name -> rows.get(rows.size() - 1).put(name, record.get(name)));
    }
    return rows;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "same.xlsx",
        "same.jsonl",
        "same.json",
        "same.parquet",
        "same-zstd.parquet",
        "same-gzip.parquet",
        "same-lz4.parquet",
        "same-plain.parquet"
      })
  void theSameTableGivesTheSameData(String name) throws IOException {
    TaggedData expected = tagged(sample("same.csv"));
    assertThat(values(expected.features()))
        .containsOnlyKeys("size", "plays", "member", "town", "emb[1]", "emb[2]", "emb[3]");
    assertThat(tags(expected.candidates()))
        .startsWith("", "", "", "a, b+café+😀", "", "", "a, b+café");
    // The content tells the format.
    Path file = Files.copy(sample(name), folder.resolve("data"));

    TaggedData data = tagged(file);

    assertThat(values(data.features())).isEqualTo(values(expected.features()));
    assertThat(data.features().ids()).isEqualTo(expected.features().ids()).startsWith("000");
    assertThat(data.candidates()).isEqualTo(expected.candidates());
    assertThat(values(batches(file, data.features()).get(0)))
        .isEqualTo(values(expected.features()));
    assertThat(values(table(file, DEFAULTS.withExcluded(List.of("tags")))))
        .isEqualTo(values(expected.features()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"same.jsonl", "same.json", "same-gzip.parquet", "same-plain.parquet"})
  void aCopyChangesOnlyTheTags(String name) throws IOException {
    LabelFile file = file(sample(name), DEFAULTS);
    int[][] other = new int[24][];
    Arrays.setAll(other, row -> row % 5 == 0 ? new int[0] : new int[] {row % 2, 2});

    Path copy = copy(file, sets(file, other));

    assertThat(tagged(copy).candidates()).isEqualTo(sets(file, other));
    List<Map<String, String>> before = cells(sample(name));
    List<Map<String, String>> after = cells(copy);
    Stream.concat(before.stream(), after.stream()).forEach(row -> row.remove("tags"));
    assertThat(after).isEqualTo(before);
  }

  @Test
  void parquetsTypesReadAsPandasShowsThem() throws IOException {
    List<Map<String, String>> rows = cells(sample("types.parquet"));
    assertThat(String.join(" | ", rows.get(0).values()))
        .isEqualTo(
            "4000000000 | 18446744073709551615 | 0.5 | 0.1 | -4.20 | 1969-12-31 | 10:30"
                + " | 2023-11-14T22:13:20.123Z | 00000000-0000-0000-0000-000000000001 |  | "
                + " | [{\"key\":\"k\",\"value\":1}] | NA | [7,9] | 3");
    assertThat(rows.get(1)).containsEntry("f32", "").containsEntry("meta.topics", "");

    LabelFile nested = file(sample("types.parquet"), DEFAULTS.withTagColumn("meta.topics"));
    rows.get(0).put("meta.topics", "[9]");
    rows.get(1).put("meta.topics", "[7]");
    assertThat(cells(copy(nested, sets(nested, new int[] {1}, new int[] {0})))).isEqualTo(rows);
  }

  @Test
  void aParquetColumnOfOneClassCanLoseItOrGainAnother() throws IOException {
    LabelFile file = file(sample("types.parquet"), DEFAULTS);
    assertThat(cells(copy(file, sets(file, new int[] {}, new int[] {0}))))
        .map(row -> row.get("label"))
        .containsExactly("", "3");
    assertThat(cells(copy(file, sets(file, new int[] {0, 1}, new int[] {1}))))
        .map(row -> row.get("label"))
        .containsExactly("3;5", "5");
    file = file(sample("types.parquet"), DEFAULTS.withLabelFile(write("t.csv", "tags\na\nb\n")));
    assertThat(cells(copy(file, sets(file, new int[] {0, 1}, new int[] {}))))
        .map(row -> row.get("tags"))
        .containsExactly("[\"a\",\"b\"]", "[]");
  }

  @Test
  void jsonKeepsWhatCsvWouldLose() {
    Path file =
        write(
            "data",
            """
            {"id": "007", "x": 0.30000000000000004, "c": "NA", "n": "1", "a, \\"b\\"": 1, "tags": ["a;b", "t\\tu"]}

            {"id": 7, "x": NaN, "c": null, "n": "1.0", "tags": [], "late": {"z": 2}}
            {"id": "'=x", "c": "NA", "n": "1", "tags": "x, y"}
            """);
    TaggedData data = tagged(file, DEFAULTS.withCategoryColumns(List.of("c", "n", "a", " \"b\"")));
    assertThat(data.features().ids()).containsExactly("007", "7", "'=x");
    assertThat(values(data.features()))
        .containsEntry("x", Arrays.asList(0.1 + 0.2, null, null))
        .containsEntry("c", Arrays.asList("NA", null, "NA"))
        .containsEntry("n", List.of("1", "1.0", "1"))
        .containsEntry("a, \"b\"", Arrays.asList("1", null, null))
        .containsEntry("late.z", Arrays.asList(null, 2.0, null));
    assertThat(tags(data.candidates())).containsExactly("a;b+t\tu", "", "x, y");
    assertThat(table(file).place(1)).isEqualTo("line 3");
    assertRefused(() -> table(csv("{\"x\": 1}\n{\"x\": Infinity}")), "line 2", "infinite");
  }

  @Test
  void aCopyOfJsonKeepsDigitsOrderAndTheShapeOfTags() throws IOException {
    String text =
        """
        {"x":1.10,"big":12345678901234567890123,"tags":{"choices":["a","b"],"by":4}}
        {"tags":"b","x":1e-7,"note":"😀\\n"}
        {"x":2}
        """;
    LabelFile file = file(csv(text), DEFAULTS);
    assertThat(copy(file, file.data().candidates())).hasContent(text);
    assertThat(
            Files.readAllLines(copy(file, sets(file, new int[] {1}, new int[] {1}, new int[] {}))))
        .first()
        .isEqualTo(
            "{\"x\":1.10,\"big\":12345678901234567890123,\"tags\":{\"choices\":[\"b\"],\"by\":4}}");

    file =
        file(
            csv("{\"x\":1,\"labels\":[{\"name\":\"a\",\"n\":1},{\"name\":\"b\"}]}\n{\"x\":2}"),
            DEFAULTS);
    assertThat(copy(file, sets(file, new int[] {0}, new int[] {1})))
        .hasContent(
            "{\"x\":1,\"labels\":[{\"name\":\"a\",\"n\":1}]}\n{\"x\":2,\"labels\":[{\"name\":\"b\"}]}");

    Path flags = csv("{\"x\":1,\"cats\":{\"a\":true,\"b\":false}}\n{\"x\":2}");
    assertRefused(() -> tagged(flags, DEFAULTS.withTagColumn("cats")), "line 1", "`labelColumns`");
    file = file(flags, DEFAULTS.withLabelColumns(List.of("cats.*")));
    assertThat(copy(file, sets(file, new int[] {}, new int[] {1})))
        .hasContent(
            "{\"x\":1,\"cats\":{\"a\":false,\"b\":false}}\n{\"x\":2,\"cats\":{\"b\":true}}");
  }

  @Test
  void changedTagsKeepTheirColumnsType() throws IOException {
    LabelFile file = file(Fixtures.testCase("files/jsonl-boolean-lists/data.jsonl"), DEFAULTS);
    int[][] first = new int[file.data().rows()][];
    Arrays.fill(first, new int[] {0});
    assertThat(Files.readAllLines(copy(file, sets(file, first))))
        .allMatch(line -> line.endsWith("[true,false,false]}"));

    for (String pair :
        List.of("[1.0,0.0] [0.0,1.0]", "[\"1\",\"0\"] [\"0\",\"1\"]", "\"1\" \"true\"")) {
      String[] lines =
          Stream.of(pair.split(" "))
              .map(tags -> "{\"x\":1,\"tags\":" + tags + "}\n")
              .toArray(String[]::new);
      file = file(csv(lines[0] + lines[1] + "{\"x\":1}"), DEFAULTS);
      assertThat(copy(file, sets(file, new int[][] {{1}, {0}, {0}})))
          .hasContent(lines[1] + lines[0] + lines[0]);
    }

    file =
        file(
            csv("{\"x\":1,\"tag_a\":true,\"tag_b\":0}\n{\"x\":2,\"tag_a\":false,\"tag_b\":0}"),
            DEFAULTS);
    assertThat(copy(file, sets(file, new int[][] {{1}, {}})))
        .content()
        .startsWith("{\"x\":1,\"tag_a\":false,\"tag_b\":1}");
  }

  @Test
  void longFilesComeInBatchesWithTheKindsOfTheWhole() throws IOException {
    String lines =
        IntStream.range(0, 10_000)
            .mapToObj(
                k -> "{\"x\": " + k % 7 + (k < 9_999 ? "" : ", \"late\": 0.5") + ", \"tags\": [1]}")
            .collect(Collectors.joining("\n"));
    Path file = folder.resolve("long.jsonl.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(lines.getBytes(StandardCharsets.UTF_8));
    }
    List<Features> batches = batches(file, tagged(file).features());
    assertThat(batches).map(Features::rows).containsExactly(4096, 4096, 1808);
    assertThat(batches.get(0).numeric().row(1)).containsExactly(1, Double.NaN);
    assertThat(batches.get(2).numeric().row(1807)).containsExactly(3, 0.5);
  }

  @Test
  void damageAndExcessGetOneMessage() throws IOException {
    assertRefused(() -> table(csv("{\"a\": 1}\n{\"a\": 2,")), "line 2", "JSON is damaged");
    assertRefused(() -> table(csv("[{\"a\": 1},\n{\"a\": 2}")), "line 2", "ends too soon");
    assertRefused(() -> table(csv("{\"a\": 1, \"a\": 2}")), "Duplicate");
    assertRefused(() -> table(csv("{\"a\": 1}\n[1]")), "line 2", "not an object");
    assertRefused(() -> table(csv("{\"a\": {\"0\": 1, \"1\": 2}}")), "one object", "records");
    assertRefused(() -> table(csv("{\"a\": " + "[".repeat(101))), "100 levels");
    String varied =
        IntStream.range(0, 5000)
            .mapToObj(k -> "{\"x\": 1, \"bag\": {\"w" + k + "\": 1}}")
            .collect(Collectors.joining("\n"));
    assertRefused(() -> table(csv(varied)), "different fields", "`excluded`");
    assertThat(table(csv(varied), DEFAULTS.withExcluded(List.of("bag"))).names())
        .containsExactly("x");
    assertRefused(() -> table(sample("brotli.parquet")), "BROTLI", "snappy");
    byte[] whole = Files.readAllBytes(sample("same.parquet"));
    Path cut = Files.write(folder.resolve("cut"), Arrays.copyOf(whole, whole.length - 20));
    assertRefused(() -> table(cut), "Parquet", "damaged");
  }
}
