package org.latens.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.TaggedData;
import org.latens.io.ParquetTables.Stored;
import org.latens.testing.Fixtures;

/** What other programs mean by their Parquet. tables/make_meanings.py wrote the samples. */
class ParquetMeaningsTest extends Reads {
  private static Path given(String name) {
    return Fixtures.testCase("files/parquet-" + name + ".parquet");
  }

  /** Each row gets the tags of the next, and the first none. */
  private static LabelSets shifted(LabelFile file) {
    LabelSets tags = file.data().candidates();
    int[][] sets = new int[tags.rows()][];
    Arrays.setAll(sets, row -> row == 0 ? new int[0] : tags.row((row + 1) % sets.length));
    return sets(file, sets);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "decimal-tags/data",
        "decimal-tags/wide-flags",
        "decimal-tags/wide-label",
        "classlabel/data"
      })
  void changedTagsReadBack(String name) throws IOException {
    LabelFile file = file(given(name), DEFAULTS);
    Path copy = copy(file, shifted(file));
    assertThat(tagged(copy).candidates()).isEqualTo(shifted(file));
    assertThat(ParquetTables.read(copy).schema().getFields())
        .isEqualTo(ParquetTables.read(given(name)).schema().getFields());
  }

  @Test
  void aDroppedClassIsNull() throws IOException {
    LabelFile file = file(given("empty-class/data"), DEFAULTS);
    assertThat(ParquetTables.read(copy(file, shifted(file))).column("label"))
        .startsWith("null")
        .doesNotContain("");
  }

  @Test
  void classLabelsAreNames() {
    TaggedData data = tagged(given("classlabel/data"));
    assertThat(data.candidates().names()).containsExactly("fig", "kiwi", "plum");
    assertThat(tags(data.candidates())).startsWith("kiwi").filteredOn(String::isEmpty).hasSize(25);
    assertThat(values(data.features()).get("soil")).startsWith("silt", "sand");
  }

  @Test
  void classLabelsGoBackAsCodes() throws IOException {
    Path given = resource("tables/datasets.parquet");
    LabelFile file = file(given, DEFAULTS.withTagColumn("animal"));
    assertThat(tags(file.data().candidates()))
        .containsExactly("tench, Tinca tinca", "[cat]", "dog", "");
    assertThat(values(file.data().features()).get("digit")).containsExactly("2", "0", "2", "1");
    Stored copy = ParquetTables.read(copy(file, shifted(file)));
    assertThat(copy.column("animal")).containsExactly("-1", "2", "-1", "0");
    assertThat(copy.notes()).isEqualTo(ParquetTables.read(given).notes());

    copy = ParquetTables.read(copy(file, sets(file, new int[][] {{0, 1}, {}, {1}, {}})));
    assertThat(copy.column("animal")).containsExactly("[cat];dog", "null", "dog", "null");
    assertThat(copy.notes().get("huggingface")).contains("polite").doesNotContain("tench");

    file = file(given, DEFAULTS.withTagColumn("moods"));
    assertThat(tags(file.data().candidates())).containsExactly("fear+joy", "1", "", "fear");
    assertThat(ParquetTables.read(copy(file, shifted(file))).column("moods"))
        .containsExactly("[]", "[]", "[2]", "[2 0]");

    file = file(given, DEFAULTS.withLabelColumns(List.of("rude")));
    assertThat(tags(file.data().candidates())).containsExactly("", "rude", "rude", "");
    assertThat(
            ParquetTables.read(copy(file, sets(file, new int[][] {{0}, {}, {0}, {}})))
                .column("rude"))
        .containsExactly("1", "0", "1", "0");
  }

  @Test
  void anIndexNamesTheRows() {
    Path named = given("pandas-metadata/named-index");
    assertThat(table(named).names()).containsExactly("a", "b", "label");
    assertThat(tagged(named).features().ids()).startsWith("36127", "4155");
    assertThat(table(named, DEFAULTS.withKept(List.of("sku"))).names()).contains("sku");
    assertThat(values(tagged(given("pandas-metadata/multi-index")).features()))
        .containsOnlyKeys("a", "b");
    assertThat(((Column.Text) table(given("pandas-metadata/ordered")).column("tier")).order())
        .containsExactly("bronze", "silver", "gold", "platinum");
    assertThat(values(table(resource("tables/pandas.parquet")).column("zone")))
        .containsExactly("3", "1", "3", "2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pandas", "polars", "arrow"})
  void anOrderSurvivesBothWays(String writer) throws IOException {
    Path given = resource("tables/" + writer + ".parquet");
    LabelFile file = file(given, DEFAULTS);
    for (Path each : List.of(given, copy(file, shifted(file)))) {
      Column.Text tier = (Column.Text) table(each).column("tier");
      assertThat(tier.order()).containsExactly("iron", "bronze", "sílver", "gold");
      assertThat(values(tier)).containsExactly("gold", "bronze", "sílver", "gold");
    }
  }

  @Test
  void sparksVectorsAreTheirNumbers() {
    Features flat = tagged(given("spark-vector/flat")).features();
    assertThat(values(tagged(given("spark-vector/data")).features()))
        .hasSize(31)
        .isEqualTo(values(flat));
    assertThat(values(tagged(given("folder/data")).features())).isEqualTo(values(flat));
  }

  @Test
  void aLongSparseVectorStaysSparse() {
    Path file =
        csv(
            """
            {"x":1,"features":{"type":0,"size":9000,"indices":[2,8999],"values":[1.5,2.0]},"tags":"a"}
            {"x":5,"features":{"type":0,"size":9000,"indices":[],"values":[]},"tags":"b"}
            """);
    Features features = tagged(file).features();
    assertThat(features.numericNames()).hasSize(9001).startsWith("x", "f1");
    assertThat(Arrays.stream(features.numeric().row(0)).filter(x -> x != 0))
        .containsExactly(1.0, 1.5, 2.0);
    assertThat(features.numeric().row(0)[3]).isEqualTo(1.5);
    assertThat(numbers(batches(file, features).get(0))).isDeepEqualTo(numbers(features));
    assertThat(values(table(csv("v,x\n\"(2,[1],[4.0])\",1\n\"[1.0,2.0]\",3\n"))))
        .containsEntry("v[1]", List.of(0.0, 1.0))
        .containsEntry("v[2]", List.of(4.0, 2.0));
  }

  @Test
  void aFoldersPartsAreOneTable() throws IOException {
    part("t/year=2024/tags=a%2Fb/part-10.parquet", "required double x;", 3);
    part("t/year=2024/tags=a%2Fb/part-2.parquet", "optional double x;", 1, 2);
    part("t/year=2025/tags=__HIVE_DEFAULT_PARTITION__/part-0.parquet", "required double x;");
    part("t/year=2025/tags=__HIVE_DEFAULT_PARTITION__/part-1.parquet", "required double x;", 4);
    part("t/year=2025/tags=c+d/000000_0", "required double x;", 5);
    write("t/_SUCCESS", "");
    write("t/.part-2.parquet.crc", "");
    LabelFile file = file(folder.resolve("t"), DEFAULTS);

    assertThat(values(file.data().features()))
        .containsEntry("x", List.of(1.0, 2.0, 3.0, 4.0, 5.0))
        .containsEntry("year", List.of(2024.0, 2024.0, 2024.0, 2025.0, 2025.0));
    assertThat(tags(file.data().candidates())).containsExactly("a/b", "a/b", "a/b", "", "c+d");
    TaggedData copy = tagged(copy(file, shifted(file)));
    assertThat(copy.candidates()).isEqualTo(shifted(file));
    assertThat(values(copy.features())).isEqualTo(values(file.data().features()));

    part("hub/test-00000-of-00001.parquet", "required double x;", 1);
    part("hub/train-00000-of-00001.parquet", "required double x;", 2, 3);
    assertThat(values(table(folder.resolve("hub")).column("split")))
        .containsExactly("test", "train", "train");
  }

  @Test
  void aFolderThatIsNoTableIsRefused() throws IOException {
    Path first = part("t/a.parquet", "required double x;", 1);
    Path other = part("t/b.parquet", "required double y;", 1);
    assertRefused(() -> table(first.getParent()), "\"b.parquet\" has other columns");
    Files.delete(other);
    part("t/b.parquet", "required int32 x;");
    assertRefused(() -> table(first.getParent()), "other types");
    write("t/notes.csv", "a\n1\n");
    assertRefused(() -> table(first.getParent()), "notes.csv", "name a data file");
    Files.createDirectory(folder.resolve("t/_delta_log"));
    assertRefused(() -> table(first.getParent()), "_delta_log");
  }

  @Test
  void aDictionaryThatExpandsTooFarIsRefused() {
    assertRefused(() -> tagged(given("dictionary-expansion/dict")), "500 times");
  }

  private Path part(String name, String field, double... values) throws IOException {
    MessageType schema = MessageTypeParser.parseMessageType("message m {" + field + "}");
    List<Group> rows = new ArrayList<>();
    IntStream.range(0, values.length)
        .forEach(k -> rows.add(new SimpleGroup(schema).append(schema.getFieldName(0), values[k])));
    return ParquetTables.write(folder.resolve(name), schema, rows);
  }
}
