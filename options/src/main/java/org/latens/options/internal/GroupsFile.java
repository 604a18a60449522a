package org.latens.options.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.latens.core.InputException;
import org.latens.core.internal.Names;
import org.latens.io.internal.sheet.TextRecord;

/**
 * A table of variable and group, or a fit's communities.csv. A variable may have several lines, or
 * several groups separated by semicolons; its first is its main one.
 */
public final class GroupsFile {
  private GroupsFile() {}

  public static Map<String, List<String>> read(Path file) {
    Map<String, List<String>> groups = new LinkedHashMap<>();
    for (TextRecord line : TextRecord.readAll(file, List.of("variable"))) {
      List<String> columns =
          Stream.of("group", "community", "also_in").filter(line.columns()::contains).toList();
      if (columns.isEmpty()) {
        throw new InputException(
            file
                + " needs a column named group or community, but has "
                + Names.quote(line.columns()));
      }
      List<String> own = groups.computeIfAbsent(line.get("variable"), name -> new ArrayList<>());
      columns.stream()
          .flatMap(column -> Arrays.stream(line.get(column).split(";")))
          .map(String::strip)
          .filter(group -> !group.isEmpty() && !own.contains(group))
          .forEachOrdered(own::add);
    }
    return groups;
  }
}
