package org.latens.io.internal.sheet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.core.Message;
import org.latens.io.internal.Limits;
import org.latens.io.internal.Settings;
import org.latens.io.internal.Source;
import org.latens.io.internal.Words;
import org.latens.io.internal.cells.Cells;
import org.latens.io.internal.cells.Headings;
import org.latens.io.internal.cells.Meaning;
import org.latens.io.internal.cells.Meaning.Role;
import org.latens.io.internal.cells.Rows;
import org.latens.io.internal.records.JsonValues;
import org.latens.io.internal.records.JsonValues.Numeral;
import org.latens.io.internal.records.RecordFile;
import org.latens.io.internal.records.SparkVector;

/** Records as a table: a column for each field of any record, and a.b for a field of an object. */
public final class RecordRows implements Rows {
  private static final Pattern PANDAS_INDEX = Pattern.compile("__index_level_\\d+__");
  private static final double FREE_CELLS = 1e7;

  /** A field, which is a column if it ever holds anything but an object. There may be millions. */
  private static final class Node {
    final boolean whole;
    Map<String, Node> children = Map.of();
    boolean holdsValues;
    boolean holdsTexts;
    boolean holdsVectors;
    int column = -1;

    Node(boolean whole) {
      this.whole = whole;
    }
  }

  private final Source source;
  private final RecordFile file;
  private final Node root = new Node(false);
  private final List<List<String>> paths = new ArrayList<>();
  private final List<Node> columns = new ArrayList<>();
  private int fields;
  private long records;
  private long values;

  RecordRows(Source source, RecordFile file) throws IOException {
    this.source = source;
    this.file = file;
    file.forEachShape(
        (record, place, share) -> {
          if (++records == 1) {
            // pandas stores its index last.
            record.keySet().stream()
                .filter(
                    key ->
                        PANDAS_INDEX.matcher(key).matches()
                            || file.meaning(List.of(key)).role() == Role.ROW_NAMES)
                .forEach(key -> child(root, "", key));
          }
          discover(root, "", record);
          if ((double) records * fields > Math.max(FREE_CELLS, Limits.SPARSITY * (double) values)) {
            throw tooManyFields();
          }
          return true;
        });
    number(root, List.of());
    if (paths.isEmpty()) {
      throw source.error("the records have no fields");
    }
  }

  Meaning meaning(int column) {
    if (column >= paths.size()) {
      return Meaning.NONE;
    }
    Meaning noted = file.meaning(paths.get(column));
    return columns.get(column).holdsVectors
        ? new Meaning(Role.VECTOR, noted.names(Role.VECTOR))
        : noted;
  }

  /** Whether any record of a JSON file has a text there. */
  public boolean holdsTexts(int column) {
    return columns.get(column).holdsTexts;
  }

  public RecordFile file() {
    return file;
  }

  Header header() {
    return new Header(paths.stream().map(RecordRows::name).toList(), new Cells(), 0);
  }

  public List<String> path(int column) {
    return paths.get(column);
  }

  @Override
  public void visit(Predicate<Cells> action) throws IOException {
    Cells row = new Cells();
    file.forEach(
        (record, place, share) -> {
          row.clear(place);
          row.share = share;
          return action.test(fill(row, record));
        });
  }

  /** Adds a record's cells to an empty row. */
  public Cells fill(Cells row, Map<String, @Nullable Object> record) {
    root.children.forEach((name, node) -> add(row, node, record.get(name)));
    return row;
  }

  /** Sets the field at a path, making the objects above it if need be. */
  public static void set(
      Map<String, @Nullable Object> record, List<String> path, @Nullable Object value) {
    if (path.size() == 1) {
      record.put(path.get(0), value);
      return;
    }
    Map<String, @Nullable Object> inner =
        record.get(path.get(0)) instanceof Map<?, ?> object
            ? JsonValues.fields(object)
            : new LinkedHashMap<>();
    record.put(path.get(0), inner);
    set(inner, path.subList(1, path.size()), value);
  }

  private void discover(Node parent, String prefix, Map<String, @Nullable Object> object) {
    object.forEach(
        (name, value) -> {
          Node node = child(parent, prefix, name);
          values++;
          if (value instanceof Map<?, ?> inner && opens(node, inner)) {
            discover(node, prefix + name + ".", JsonValues.fields(inner));
          } else if (value != null) {
            node.holdsValues = true;
            node.holdsTexts |= value instanceof String;
            node.holdsVectors |= value instanceof Map<?, ?> inner && SparkVector.isStoredAs(inner);
          }
        });
  }

  private Node child(Node parent, String prefix, String key) {
    Node node = parent.children.get(key);
    if (node == null) {
      if (++fields > Limits.COLUMNS) {
        throw tooManyFields();
      }
      node = new Node(staysWhole(Words.composed(prefix + key)));
      parent.children = parent.children.isEmpty() ? new LinkedHashMap<>() : parent.children;
      parent.children.put(key, node);
    }
    return node;
  }

  private InputException tooManyFields() {
    return source.error(
        Message.of(
            "the first %s records have %s different fields between them, which is past the limit; name the object that holds them in `excluded`",
            records, fields));
  }

  /** Whether each of an object's fields is a column. */
  private static boolean opens(Node node, Map<?, ?> object) {
    return !node.whole && !SparkVector.isStoredAs(object);
  }

  /** An object stays one cell if it holds the tags or is left out. */
  private boolean staysWhole(String name) {
    Settings settings = source.settings();
    boolean usual =
        settings.tagColumn == null
            && settings.labelColumns.isEmpty()
            && Headings.OF_TAGS.contains(name.toLowerCase(Locale.ROOT));
    return usual
        || name.equalsIgnoreCase(settings.tagColumn)
        || settings.excluded.stream().anyMatch(name::equalsIgnoreCase);
  }

  private void number(Node parent, List<String> above) {
    parent.children.forEach(
        (key, node) -> {
          List<String> path = Stream.concat(above.stream(), Stream.of(key)).toList();
          if (node.holdsValues || node.children.isEmpty()) {
            node.column = paths.size();
            paths.add(path);
            columns.add(node);
          }
          number(node, path);
        });
  }

  private static void add(Cells row, Node node, @Nullable Object value) {
    Map<?, ?> object = value instanceof Map<?, ?> inner && opens(node, inner) ? inner : null;
    if (node.column >= 0) {
      addCell(row, object == null ? value : null);
    }
    node.children.forEach(
        (name, child) -> add(row, child, object == null ? null : object.get(name)));
  }

  private static void addCell(Cells row, @Nullable Object value) {
    if (value instanceof Numeral number) {
      row.add(number.text().equals("NaN") ? "" : number.text(), Cells.Kind.NUMBER);
    } else if (value instanceof String text) {
      row.add(text, Cells.Kind.STRING);
    } else if (value instanceof Boolean yes) {
      row.add(yes.toString());
    } else if (value == null) {
      row.endCell();
    } else if (value instanceof Map<?, ?> object && SparkVector.isStoredAs(object)) {
      row.add(SparkVector.print(object), Cells.Kind.NESTED);
    } else {
      row.add(JsonValues.print(value), Cells.Kind.NESTED);
    }
  }

  private static String name(List<String> path) {
    return Words.composed(String.join(".", path));
  }
}
