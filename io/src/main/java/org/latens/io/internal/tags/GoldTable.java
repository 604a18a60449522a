package org.latens.io.internal.tags;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.latens.io.internal.ClassCodes;
import org.latens.io.internal.Settings;
import org.latens.io.internal.Source;
import org.latens.io.internal.Tags;
import org.latens.io.internal.sheet.Sheet;

/** The whole true tag sets of some rows. */
public final class GoldTable {
  private GoldTable() {}

  /** The rows of a table whose column "checked", if it has one, says yes. They must have ids. */
  public static Map<String, Set<String>> read(Source file, List<String> labels) throws IOException {
    Sheet all = Sheet.open(file);
    Settings settings = file.settings().forLabelFile();
    // The data's settings apply only if this table has the data's layout.
    settings.annotatorColumn = null;
    settings.annotatorColumns = List.of();
    // A few rows cannot show what a code means; the data's labels do.
    settings.kept = List.of("*");
    settings.tagColumn =
        settings.tagColumn == null || all.names().find(settings.tagColumn) < 0
            ? null
            : settings.tagColumn;
    settings.labelColumns =
        all.names().matching(settings.labelColumns).isEmpty() ? List.of() : settings.labelColumns;
    int checked = all.names().find("checked");
    settings.excluded = checked < 0 ? List.of() : List.of(all.names().get(checked));
    Sheet sheet = Sheet.open(file.with(settings));
    Tags tags = TagTable.read(sheet, List.of());
    if (tags.ids().isEmpty()) {
      throw file.error("the table needs a column named id, to say which rows it is about");
    }
    Set<String> unchecked = new HashSet<>();
    if (checked >= 0) {
      FlagColumns marks = new FlagColumns(sheet, List.of(checked));
      int id = TagTable.idColumn(sheet);
      sheet.where(row -> !marks.isSet(row, checked)).forEachRow(row -> unchecked.add(row.text(id)));
    }
    UnaryOperator<String> spelling = ClassCodes.speltAs(labels);
    Map<String, Set<String>> rows = new LinkedHashMap<>();
    for (String id : tags.ids()) {
      Set<String> names = new LinkedHashSet<>();
      Arrays.stream(tags.sets().row(rows.size()))
          .forEach(label -> names.add(spelling.apply(tags.sets().names().get(label))));
      if (!labels.isEmpty()
          && names.stream()
              .anyMatch(name -> ClassCodes.isNoLabel(name) && !labels.contains(name))) {
        unchecked.add(id);
      }
      rows.put(id, Collections.unmodifiableSet(names));
    }
    rows.keySet().removeAll(unchecked);
    return Collections.unmodifiableMap(rows);
  }
}
