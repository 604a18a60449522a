package org.latens.export.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.Matrix;
import org.latens.core.Media;

/**
 * A row's texts and values, each as a name and a value, for the pages' {@code row.js}.
 *
 * @param omitted how many more values the row has
 * @param mediaRow the row by which a page finds its picture or sound; -1 if the data has neither
 */
public record RowContent(
    List<List<Object>> texts, List<List<Object>> values, int omitted, int mediaRow) {
  /** The numbers of an embedding tell a reader nothing. */
  private static final Pattern PART_OF_VECTOR = Pattern.compile(".*\\[\\d+]");

  private static final int LETTERS_OF_A_NUMBER = 8;

  /** The texts in full, and at most {@code most} values. Of many numbers, zeros are left out. */
  public static RowContent of(Features features, int row, int most) {
    List<List<Object>> values = present(features.categories(), row);
    int[] omitted = {0};
    List<String> names = features.numericNames();
    Matrix.EntryConsumer add =
        (column, value) -> {
          if (values.size() >= most || !isWorthShowing(names.get(column))) {
            omitted[0]++;
          } else {
            values.add(List.of(names.get(column), value));
          }
        };
    if (names.size() <= most) {
      double[] all = features.numeric().row(row);
      for (int column = 0; column < all.length; column++) {
        add.accept(column, all[column]);
      }
    } else {
      features.numeric().forEachNonZero(row, add);
    }
    return withMedia(features, row, values, omitted[0]);
  }

  /**
   * The texts and all values but the numbers, of which the caller shows all but {@code omitted}.
   */
  public static RowContent withoutNumbers(Features features, int row, int omitted) {
    return withMedia(features, row, present(features.categories(), row), omitted);
  }

  public static boolean isWorthShowing(String numericColumn) {
    return !PART_OF_VECTOR.matcher(numericColumn).matches();
  }

  private static RowContent withMedia(
      Features features, int row, List<List<Object>> values, int omitted) {
    List<Media> media =
        Stream.concat(features.pictures().stream(), features.sounds().stream()).toList();
    for (Media column : media) {
      String name = column.nameOf(row);
      if (name != null && !name.equals(features.ids().get(row))) {
        values.add(0, List.of(column.name(), name));
      }
    }
    return new RowContent(
        present(features.texts(), row), values, omitted, media.isEmpty() ? -1 : row);
  }

  /** With the row's cells in some more columns before its values. */
  public RowContent with(List<Column.Text> columns, int row) {
    List<List<Object>> all = present(columns, row);
    all.addAll(values);
    return new RowContent(texts, all, omitted, mediaRow);
  }

  public Map<String, Object> fields() {
    Map<String, Object> fields =
        new TreeMap<>(Map.of("texts", texts, "values", values, "omitted", omitted));
    if (mediaRow >= 0) {
      fields.put("row", mediaRow);
    }
    return fields;
  }

  /** Roughly the room that it takes in a page. */
  public long letters() {
    long letters = 0;
    for (List<List<Object>> pairs : List.of(texts, values)) {
      for (List<Object> pair : pairs) {
        for (Object part : pair) {
          letters += part instanceof String text ? text.length() + 4 : LETTERS_OF_A_NUMBER;
        }
      }
    }
    return letters;
  }

  private static List<List<Object>> present(List<Column.Text> columns, int row) {
    List<List<Object>> pairs = new ArrayList<>();
    for (Column.Text column : columns) {
      String text = column.get(row);
      if (text != null) {
        pairs.add(List.of(column.name(), text));
      }
    }
    return pairs;
  }
}
