package org.latens.spark.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.Monitor;
import org.latens.core.Table;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
import org.latens.io.internal.table.ClusterCells.Kind;
import org.latens.labels.Tagger;
import org.latens.options.internal.TableOptions;
import org.latens.options.internal.TagOptions;
import org.latens.spark.internal.rows.Schemas;
import org.latens.spark.internal.rows.SparkTable;
import org.latens.testing.Fixtures;

/** Spark reads the Parquet of other programs as the plain tool does. */
class ParquetParityTest extends Commands {
  private static Path given(String name) {
    return Fixtures.testCase("files/" + name + ".parquet");
  }

  private InputTable read(String name) {
    return new TableFiles(spark, given(name).toString(), new TableOptions()).read(Map.of());
  }

  @Test
  void theVariablesAreTheSame() {
    for (String name :
        List.of(
            "spark-nanosecond-dates/data",
            "spark-pandas-index/data",
            "parquet-pandas-metadata/named-index",
            "parquet-pandas-metadata/ordered")) {
      InputTable table = read(name);
      InputTable.Typed typed =
          table.detect(table.rows, table.remaining(List.of()), List.of(), Monitor.SILENT);
      Table head = new SparkTable(Schemas.select(typed.rows(), typed.columns()), 1).header();
      Table plain = DataFiles.readTable(given(name), ReadOptions.defaults(), Monitor.SILENT);
      assertThat(head.names()).isEqualTo(plain.names()).hasSize(3);
      if (name.endsWith("ordered")) {
        assertThat(((Column.Text) head.column("tier")).order()).startsWith("bronze", "silver");
      }
    }
    assertThat(read("parquet-pandas-metadata/named-index").id).isEqualTo("sku");
    assertThat(read("spark-nanosecond-dates/data").rows.select("seen").takeAsList(2).get(1).get(0))
        .isEqualTo(LocalDateTime.of(2024, 1, 1, 1, 0));
  }

  @Test
  void classLabelsAreNames() throws IOException {
    Path model = folder.resolve("model");
    succeeds("labels train %s --out %s" + RIDGE, given("parquet-classlabel/data"), model);
    assertThat(Tagger.load(model).labels()).containsExactlyInAnyOrder("fig", "kiwi", "plum");
    assertThat(Tagger.load(model).categoryNames()).containsExactly("soil");
  }

  @Test
  void vectorsBesideOtherColumnsAreSpread() throws IOException {
    Path model = folder.resolve("model");
    Path data = folder.resolve("data");
    spark
        .read()
        .parquet(given("spark-multi-hot/data").toString())
        .selectExpr("array(a, b) as emb", "a * b as c", "labels")
        .write()
        .parquet(data.toString());
    succeeds("labels train %s --out %s" + RIDGE, data, model);
    Features plain =
        DataFiles.readTagged(data, ReadOptions.defaults(), Monitor.SILENT).data().features();
    assertThat(Tagger.load(model).numericNames())
        .isEqualTo(plain.numericNames())
        .containsExactly("c", "emb[1]", "emb[2]");
    succeeds("labels predict %s %s --out %s", model, data, folder.resolve("scores"));
    assertThat(spark.read().parquet(folder.resolve("scores").toString()).head().getFloat(3))
        .isCloseTo((float) Tagger.load(model).predict(plain).get(0, 2), within(1e-6f));

    InputTable table = read("parquet-spark-vector/data");
    Row first = table.readAs(table.rows, Map.of("w14", Kind.NUMBER)).select("w14").head();
    assertThat(first.getDouble(0)).isEqualTo(2);
  }

  @Test
  void minusOneIsNoClassUnlessItIsKept() throws IOException {
    String data = file("a.csv", "x,label\n1,-1\n2,0\n3,2\n4,2.0\n").toString();
    TableOptions options = new TableOptions();
    for (String expected : List.of("[[], [0], [2], [2]]", "[[-1], [0], [2], [2.0]]")) {
      InputTable table = new TableFiles(spark, data, options).read(Map.of());
      TagColumns tags = TagColumns.find(table, new TagOptions(), true, Monitor.SILENT);
      assertThat(
              table.rows.select(tags.arrays().cast("string")).collectAsList().stream()
                  .map(row -> row.getString(0))
                  .toList())
          .hasToString(expected);
      options.kept.add("label");
    }
  }

  @Test
  void tagsGoBackInTheirForm() {
    assertThat(firstTags("spark-multi-hot/data", "labels")).containsExactly("[2]", "[1, 0, 0]");
    assertThat(firstTags("parquet-decimal-tags/wide-label", "label")).containsExactly("[2]", "0");
  }

  /** The first row's tags, and its cell once its only tag is 0. */
  private List<String> firstTags(String name, String column) {
    InputTable table = read(name);
    TagColumns tags = TagColumns.find(table, new TagOptions(), false, Monitor.SILENT);
    Dataset<Row> changed = tags.rewrite(table.rows, functions.array(functions.lit("0")));
    assertThat(changed.schema().apply(column).dataType())
        .isEqualTo(table.rows.schema().apply(column).dataType());
    return List.of(
        table.rows.select(tags.arrays().cast("string")).head().getString(0),
        changed.select(functions.col(column).cast("string")).head().getString(0));
  }
}
