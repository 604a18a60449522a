package org.latens.spark.submit;

import static org.assertj.core.api.Assertions.assertThat;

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
import org.latens.core.Monitor;
import org.latens.core.Table;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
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
