package org.latens.io.internal.records;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.DictionaryPageReadStore;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;
import org.latens.io.internal.cells.Meaning;
import org.latens.io.internal.cells.Meaning.Role;
import org.latens.io.internal.records.JsonValues.Numeral;

/** What Arrow, pandas, Hugging Face and Spark note of the columns in a Parquet file's footer. */
public final class Footer {
  private static final String ARROW = "ARROW:schema";
  private static final String PANDAS = "pandas";
  private static final String HUGGING_FACE = "huggingface";
  private static final String SPARK = "org.apache.spark.sql.parquet.row.metadata";

  private final Map<String, String> notes;
  private final MessageType schema;
  private final Map<String, Meaning> categories = new HashMap<>();
  private final Map<List<String>, List<String>> classes = new HashMap<>();
  private final Map<String, Meaning> others = new HashMap<>();

  /** The names of each categorical column of texts, in order; none if the parts disagree. */
  private final Map<String, List<String>> levels = new HashMap<>();

  /** Of a file, or of a table's first part. */
  public Footer(ParquetFileReader reader) throws IOException {
    notes = reader.getFileMetaData().getKeyValueMetaData();
    schema = reader.getFileMetaData().getSchema();
    Object pandas = parsed(PANDAS);
    for (Object column : items(at(pandas, "columns"))) {
      if ("categorical".equals(at(column, "pandas_type"))
          && at(column, "field_name") instanceof String name) {
        boolean ordered = Boolean.TRUE.equals(at(column, "metadata", "ordered"));
        categories.put(name, Meaning.of(ordered ? Role.ORDERED : Role.CATEGORY));
      }
    }
    if (notes.containsKey(ARROW)) {
      categories.putAll(ArrowSchema.categories(notes.get(ARROW)));
    }
    findClasses(at(parsed(HUGGING_FACE), "info", "features"), List.of());
    items(at(parsed(SPARK), "fields")).forEach(this::findEntries);
    texts(at(pandas, "index_columns"))
        .forEach(name -> others.put(name, Meaning.of(Role.ROW_NAMES)));
    readLevels(reader);
  }

  public Meaning meaning(List<String> path) {
    String name = path.size() == 1 ? path.get(0) : "";
    Meaning category = categories.get(name);
    if (others.containsKey(name)) {
      return others.get(name);
    } else if (classes.containsKey(path)) {
      return new Meaning(Role.CLASSES, classes.get(path));
    } else if (category == null || category.role() == Role.CATEGORY) {
      return category == null ? Meaning.NONE : Meaning.of(Role.CATEGORY);
    }
    // Numbers, and texts whose order is lost, speak for themselves.
    return levels(name).isEmpty() ? Meaning.NONE : new Meaning(Role.ORDERED, levels(name));
  }

  /** Takes in a further part. False if its codes stand for other classes. */
  boolean join(Footer part) {
    part.levels.forEach((name, names) -> levels.merge(name, names, Footer::fuller));
    return classes.equals(part.classes);
  }

  /** A categorical column's names, used or not, in their order; none for any other column. */
  List<String> levels(String column) {
    return levels.getOrDefault(column, List.of());
  }

  Map<List<String>, List<String>> classes() {
    return classes;
  }

  /** The notes for a copy in which some columns are new, or have another type. */
  Map<String, String> notesWithout(Set<String> columns) {
    Map<String, String> kept = new LinkedHashMap<>(notes);
    kept.remove(ParquetWriter.OBJECT_MODEL_NAME_PROP);
    if (!columns.isEmpty()) {
      // These two stand in for the whole schema.
      kept.remove(ARROW);
      kept.remove(SPARK);
      edit(
          kept,
          PANDAS,
          note ->
              items(at(note, "columns"))
                  .removeIf(c -> columns.contains(String.valueOf(at(c, "field_name")))));
      edit(
          kept,
          HUGGING_FACE,
          note -> {
            if (at(note, "info", "features") instanceof Map<?, ?> features) {
              features.keySet().removeAll(columns);
            }
          });
    }
    return kept;
  }

  private void edit(Map<String, String> copy, String key, Consumer<Object> change) {
    Object note = parsed(key);
    if (note != null) {
      change.accept(note);
      copy.put(key, JsonValues.print(note));
    }
  }

  private void findClasses(@Nullable Object feature, List<String> path) {
    if (at(feature, "_type") instanceof String type) {
      if (type.equals("ClassLabel") && !path.isEmpty()) {
        classes.put(path, texts(at(feature, "names")));
      }
      findClasses(at(feature, "feature"), path);
    } else if (feature instanceof Map<?, ?> fields) {
      JsonValues.fields(fields)
          .forEach(
              (name, field) ->
                  findClasses(field, Stream.concat(path.stream(), Stream.of(name)).toList()));
    } else {
      items(feature).forEach(item -> findClasses(item, path));
    }
  }

  /** The names that a stage such as VectorAssembler gave a vector's entries. */
  private void findEntries(@Nullable Object field) {
    if (at(field, "name") instanceof String name
        && at(field, "metadata", "ml_attr", "attrs") instanceof Map<?, ?> kinds) {
      Map<String, String> byIndex = new HashMap<>();
      for (Object entry : kinds.values().stream().flatMap(kind -> items(kind).stream()).toList()) {
        if (at(entry, "idx") instanceof Numeral index && at(entry, "name") instanceof String own) {
          byIndex.put(index.text(), own);
        }
      }
      List<String> names =
          IntStream.range(0, byIndex.size())
              .mapToObj(index -> byIndex.getOrDefault(String.valueOf(index), ""))
              .filter(own -> !own.isEmpty())
              .distinct()
              .toList();
      others.put(name, new Meaning(Role.VECTOR, names));
    }
  }

  /** Arrow stores a categorical's names only as the dictionary of each row group. */
  private void readLevels(ParquetFileReader reader) throws IOException {
    for (ColumnDescriptor column : schema.getColumns()) {
      String name = column.getPath()[0];
      Meaning category = column.getPath().length == 1 ? categories.get(name) : null;
      if (category == null
          || !LogicalTypeAnnotation.stringType()
              .equals(column.getPrimitiveType().getLogicalTypeAnnotation())) {
        continue;
      }
      if (!category.names().isEmpty()) {
        levels.put(name, category.names());
        continue;
      }
      for (int block = 0; block < reader.getRowGroups().size(); block++) {
        DictionaryPageReadStore pages = reader.getDictionaryReader(block);
        DictionaryPage page = pages == null ? null : pages.readDictionaryPage(column);
        if (page != null) {
          Dictionary dictionary = page.getEncoding().initDictionary(column, page);
          List<String> names =
              IntStream.rangeClosed(0, dictionary.getMaxId())
                  .mapToObj(id -> dictionary.decodeToBinary(id).toStringUsingUTF8())
                  .toList();
          if (!names.isEmpty()) {
            levels.merge(name, names, Footer::fuller);
          }
        }
      }
    }
  }

  /** The list that has all of the other in the same order; none if neither has. */
  private static List<String> fuller(List<String> a, List<String> b) {
    List<String> longer = a.size() < b.size() ? b : a;
    List<String> shorter = a.size() < b.size() ? a : b;
    Set<String> wanted = Set.copyOf(shorter);
    boolean agree = longer.stream().filter(wanted::contains).toList().equals(shorter);
    return agree && !shorter.isEmpty() ? longer : List.of();
  }

  private @Nullable Object parsed(String key) {
    return JsonValues.parse(notes.getOrDefault(key, ""));
  }

  private static @Nullable Object at(@Nullable Object value, String... path) {
    return JsonValues.at(value, List.of(path));
  }

  private static List<?> items(@Nullable Object value) {
    return value instanceof List<?> items ? items : new ArrayList<>();
  }

  private static List<String> texts(@Nullable Object value) {
    return items(value).stream().filter(String.class::isInstance).map(String.class::cast).toList();
  }
}
