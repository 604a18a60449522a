package org.latens.spark.submit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.internal.Names;
import org.latens.io.internal.table.ClusterCells;
import org.latens.io.internal.table.ClusterCells.Kind;
import org.latens.io.internal.table.ClusterCells.Tally;
import org.latens.options.internal.TableOptions;
import org.latens.spark.internal.cluster.Aggregation;
import org.latens.spark.internal.rows.Schemas;
import scala.Tuple2;

/** A command's DATA: its columns by the names that options give, and their cells by kind. */
final class InputTable {
  private static final double BYTES_PER_TALLY = 500;

  // The keys of Tagger.reading(), which the plain tool shares.
  private static final String MISSING = "missingValues";
  private static final String ID = "idColumn";

  /** As in the file. All cells of a CSV file are text. */
  final Dataset<Row> rows;

  final ClusterCells cells;

  /** The id column's name, whether or not the table has it. */
  final String id;

  private final TableOptions options;
  private final boolean isText;
  private final List<String> missing;

  /** Some rows in which the named columns hold numbers, categories or free text. */
  record Typed(Dataset<Row> rows, List<String> columns) {}

  InputTable(
      Dataset<Row> rows, boolean isText, TableOptions options, Map<String, List<String>> reading) {
    this.rows = rows;
    this.isText = isText;
    this.options = options;
    this.missing =
        Stream.concat(options.missing.stream(), reading.getOrDefault(MISSING, List.of()).stream())
            .toList();
    this.cells = new ClusterCells(missing);
    String usual =
        reading.getOrDefault(ID, List.of()).stream()
            .map(this::find)
            .filter(names()::contains)
            .findFirst()
            .orElse(find("id"));
    this.id = options.id == null ? usual : require("id column", options.id);
  }

  /** The notes for a model, by which later files are read as this one. */
  Map<String, List<String>> reading() {
    Map<String, List<String>> notes =
        new TreeMap<>(Map.of(MISSING, missing, ID, Stream.ofNullable(options.id).toList()));
    notes.values().removeIf(List::isEmpty);
    return notes;
  }

  List<String> names() {
    return Schemas.names(rows.schema());
  }

  /** The column of that name, if need be in another case; failing that, the name itself. */
  String find(String name) {
    return ClusterCells.find(name, names());
  }

  String require(String role, String name) {
    return names().get(Schemas.require(rows.schema(), role, find(name)));
  }

  List<String> match(String option, List<String> patterns) {
    return ClusterCells.match(option, patterns, names());
  }

  /** The columns that are neither ids, excluded nor {@code taken}. */
  List<String> remaining(Collection<String> taken) {
    Set<String> others = new HashSet<>(taken);
    others.addAll(match("--exclude", options.excluded));
    others.add(id);
    return names().stream().filter(name -> !others.contains(name)).toList();
  }

  /** Numbers the rows from 1, unless they have ids. */
  Dataset<Row> withIds() {
    if (Schemas.has(rows.schema(), id)) {
      return rows;
    }
    JavaRDD<Row> numbered = rows.javaRDD().zipWithIndex().map(InputTable::withNumber);
    return rows.sparkSession().createDataFrame(numbered, rows.schema().add(id, DataTypes.LongType));
  }

  /**
   * Reads columns as the kinds that their cells show. Those of no use are left out with a notice.
   */
  Typed detect(Dataset<Row> some, List<String> columns, List<String> texts, Monitor monitor) {
    Set<String> categories = new HashSet<>(match("--categories", options.categories));
    List<Tally> tallies = isText ? survey(columns) : List.of();
    Map<String, Kind> kinds = new LinkedHashMap<>();
    List<String> unusable = new ArrayList<>();
    for (int k = 0; k < columns.size(); k++) {
      String name = columns.get(k);
      Kind kind =
          categories.contains(name)
              ? Kind.CATEGORY
              : isText ? tallies.get(k).kind(name) : byType(name);
      if (kind == null || (isText && name.equals("_c0"))) {
        unusable.add(name);
      } else {
        kinds.put(name, kind);
      }
    }
    if (!unusable.isEmpty()) {
      monitor.notice(
          Notice.warning(
              "left out, since they hold neither numbers nor categories: %s",
              Names.quote(unusable)));
    }
    List<String> used = List.copyOf(kinds.keySet());
    texts.forEach(name -> kinds.put(name, Kind.TEXT));
    return new Typed(convert(some, kinds, ClusterCells.decimalMark(tallies)), used);
  }

  /** Reads columns as the kinds that a model knows them by, and under its names. */
  Dataset<Row> readAs(Dataset<Row> some, Map<String, Kind> kinds) {
    Map<String, Column> respelt = new HashMap<>();
    List<String> numbers = new ArrayList<>();
    Set<String> exact = new HashSet<>(names());
    Set<String> anyCase = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    anyCase.addAll(exact);
    kinds.forEach(
        (name, kind) -> {
          String found = exact.contains(name) || !anyCase.contains(name) ? name : find(name);
          if (!found.equals(name)) {
            respelt.put(name, Schemas.column(found));
          }
          if (kind == Kind.NUMBER && exact.contains(found)) {
            numbers.add(found);
          }
        });
    char mark = ClusterCells.decimalMark(isText ? survey(numbers) : List.of());
    return convert(some.withColumns(respelt), kinds, mark);
  }

  private @Nullable Kind byType(String name) {
    DataType type = rows.schema().apply(name).dataType();
    return Schemas.isNumber(type) ? Kind.NUMBER : Schemas.isPlain(type) ? Kind.CATEGORY : null;
  }

  private List<Tally> survey(List<String> columns) {
    JavaRDD<Row> some = Schemas.select(rows, columns).javaRDD();
    ClusterCells rules = cells;
    int width = columns.size();
    if (width == 0 || some.getNumPartitions() == 0) {
      return Stream.generate(Tally::new).limit(width).toList();
    }
    return Aggregation.of(
        some,
        (index, part) -> tally(part, width, rules),
        (a, b) -> IntStream.range(0, width).mapToObj(k -> a.get(k).merge(b.get(k))).toList(),
        BYTES_PER_TALLY * width);
  }

  private static List<Tally> tally(Iterator<Row> rows, int width, ClusterCells rules) {
    List<Tally> tallies = Stream.generate(Tally::new).limit(width).toList();
    rows.forEachRemaining(
        row -> {
          for (int k = 0; k < width; k++) {
            if (!row.isNullAt(k)) {
              tallies.get(k).add(row.getString(k), rules);
            }
          }
        });
    return tallies;
  }

  private Dataset<Row> convert(Dataset<Row> some, Map<String, Kind> kinds, char mark) {
    Dataset<Row> table =
        CsvCells.project(
            some,
            (field, column) ->
                kinds.getOrDefault(field.name(), Kind.NUMBER) == Kind.NUMBER
                    ? column
                    : column.cast("string"));
    StructField[] fields = table.schema().fields().clone();
    String[] names = table.columns();
    @Nullable Kind[] kindAt = Arrays.stream(names).map(kinds::get).toArray(Kind[]::new);
    boolean changes = isText || !missing.isEmpty();
    for (int k = 0; k < fields.length; k++) {
      boolean parsed = kindAt[k] == Kind.NUMBER && fields[k].dataType() instanceof StringType;
      changes |= parsed;
      fields[k] =
          new StructField(
              names[k],
              parsed ? DataTypes.DoubleType : fields[k].dataType(),
              true,
              fields[k].metadata());
    }
    ClusterCells rules = cells;
    boolean spelt = isText;
    CsvCells.Change change =
        (k, cell) -> {
          if (kindAt[k] == Kind.NUMBER && cell instanceof String text) {
            return rules.number(names[k], text, mark);
          }
          boolean absent =
              (kindAt[k] == Kind.CATEGORY && spelt)
                  ? rules.isMissingCategory((String) cell)
                  : (kindAt[k] != null && rules.isCode(cell));
          return absent ? null : cell;
        };
    // Left as it is, a columnar file need not be read whole.
    return changes ? CsvCells.change(table, new StructType(fields), change) : table;
  }

  private static Row withNumber(Tuple2<Row, Long> indexed) {
    Object[] cells = new Object[indexed._1().size() + 1];
    Arrays.setAll(
        cells, k -> k < cells.length - 1 ? indexed._1().get(k) : (Object) (indexed._2() + 1));
    return RowFactory.create(cells);
  }
}
