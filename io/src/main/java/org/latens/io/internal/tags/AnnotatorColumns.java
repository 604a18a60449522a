package org.latens.io.internal.tags;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.Message;
import org.latens.io.internal.Rating;
import org.latens.io.internal.Settings;
import org.latens.io.internal.Tags;
import org.latens.io.internal.sheet.Sheet;

/** A table with a column of tags for each annotator, in which an empty cell is no rating. */
public final class AnnotatorColumns {
  private final List<String> annotators;
  private final LabelSets cells;

  /** The cells that hold a list of no tags, which is a rating. */
  private final BitSet emptyLists = new BitSet();

  public AnnotatorColumns(Sheet sheet, List<Integer> columns) {
    sheet.names().requireDistinct(columns);
    annotators = sheet.names().get(columns);
    TagColumn layout = new TagColumn(sheet, columns);
    sheet.forEachRow(layout::survey);
    int[] cell = {0};
    sheet.forEachRow(
        row -> {
          layout.read(row);
          columns.forEach(
              column ->
                  emptyLists.set(cell[0]++, row.text(column).matches("\\[\\s*]|character\\(0\\)")));
        });
    cells = layout.build();
  }

  /** The columns that the settings name, if any. */
  public static List<Integer> find(Sheet sheet) {
    Settings settings = sheet.source().settings();
    if (settings.annotatorColumns.isEmpty()) {
      return List.of();
    }
    if (settings.tagColumn != null
        || !settings.labelColumns.isEmpty()
        || settings.annotatorColumn != null) {
      throw InputException.of(
          "`annotatorColumns` says where the tags are and whose; leave out `tagColumn`, `labelColumns` and `annotatorColumn`");
    }
    List<Integer> columns =
        new ArrayList<>(
            sheet.names().require(Message.setting("annotatorColumns"), settings.annotatorColumns));
    columns.removeAll(sheet.excluded());
    if (columns.size() < 2) {
      throw InputException.of(
          "`annotatorColumns` needs two columns or more; name one column of tags with `tagColumn`, or one of annotators' names with `annotatorColumn`");
    }
    return columns;
  }

  public int rows() {
    return cells.rows() / annotators.size();
  }

  /** For rows with these ids: the tags that anyone gave each, and the ratings. */
  public Tags tags(List<String> ids) {
    List<Rating> ratings = new ArrayList<>();
    int[][] unions = new int[rows()][];
    for (int row = 0; row < unions.length; row++) {
      int first = row * annotators.size();
      for (int k = 0; k < annotators.size(); k++) {
        List<String> tags =
            Arrays.stream(cells.row(first + k)).mapToObj(cells.names()::get).toList();
        if (!tags.isEmpty() || emptyLists.get(first + k)) {
          ratings.add(new Rating(ids.get(row), annotators.get(k), tags));
        }
      }
      unions[row] =
          IntStream.range(first, first + annotators.size())
              .flatMap(cell -> Arrays.stream(cells.row(cell)))
              .toArray();
    }
    return new Tags(LabelSets.ofIndices(cells.names(), unions), ids, false, ratings);
  }
}
