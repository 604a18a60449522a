package org.latens.io.internal.sheet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.latens.core.Message;
import org.latens.io.internal.Limits;
import org.latens.io.internal.Settings;
import org.latens.io.internal.Source;
import org.latens.io.internal.Words;
import org.latens.io.internal.cells.Cells;
import org.latens.io.internal.cells.Headings;
import org.latens.io.internal.cells.Rows;
import org.latens.io.internal.records.JsonValues;
import org.latens.io.internal.records.JsonValues.Numeral;
import org.latens.io.internal.records.RecordFile;

/** Records as a table: a column for each field of any record, and a.b for a field of an object. */
public final class RecordRows implements Rows {
  private static final String PANDAS_INDEX = "__index_level_0__";
  private static final double FREE_CELLS = 1e7;

  /** A field, which is a column if it ever holds anything but an object. */
  private static final class Node {
    final Map<String, Node> children = new LinkedHashMap<>();
    final List<String> path;
    final boolean whole;
    boolean holdsValues;
    int column = -1;

    Node(List<String> path, boolean whole) {
      this.path = path;
      this.whole = whole;
    }
  }

  private final Source source;
  private final RecordFile file;
  private final Node root = new Node(List.of(), false);
  private final List<List<String>> paths = new ArrayList<>();
  private int fields;
  private long values;

  RecordRows(Source source, RecordFile file) throws IOException {
    this.source = source;
    this.file = file;
    long[] records = {0};
    file.forEachShape(
        (record, place, share) -> {
          if (record.containsKey(PANDAS_INDEX) && fields == 0) {
            child(root, PANDAS_INDEX);
          }
          discover(root, record);
          double cells = (double) ++records[0] * fields;
          if (fields > Limits.COLUMNS
              || cells > Math.max(FREE_CELLS, Limits.SPARSITY * (double) values)) {
            throw source.error(
                Message.of(
                    "the first %s records have %s different fields between them, which is past the limit; name the object that holds them in `excluded`",
                    records[0], fields));
          }
          return true;
        });
    root.children.values().forEach(this::number);
    if (paths.isEmpty()) {
      throw source.error("the records have no fields");
    }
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

  private void discover(Node parent, Map<String, @Nullable Object> object) {
    object.forEach(
        (name, value) -> {
          Node node = child(parent, name);
          values++;
          if (value instanceof Map<?, ?> inner && !node.whole) {
            discover(node, JsonValues.fields(inner));
          } else if (value != null) {
            node.holdsValues = true;
          }
        });
  }

  private Node child(Node parent, String key) {
    Node node = parent.children.get(key);
    if (node == null) {
      List<String> path = Stream.concat(parent.path.stream(), Stream.of(key)).toList();
      node = new Node(path, staysWhole(name(path)));
      parent.children.put(key, node);
      fields++;
    }
    return node;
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

  private void number(Node node) {
    if (node.holdsValues || node.children.isEmpty()) {
      node.column = paths.size();
      paths.add(node.path);
    }
    node.children.values().forEach(this::number);
  }

  private static void add(Cells row, Node node, @Nullable Object value) {
    Map<?, ?> object = value instanceof Map<?, ?> inner && !node.whole ? inner : null;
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
    } else {
      row.add(JsonValues.print(value), Cells.Kind.NESTED);
    }
  }

  private static String name(List<String> path) {
    return Words.composed(String.join(".", path));
  }
}
