package org.latens.io.internal.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.latens.core.LabelSets;
import org.latens.io.internal.Budget;
import org.latens.io.internal.Source;
import org.latens.io.internal.TagSets;
import org.latens.io.internal.Words;

/** Tags as names in one column. A name is always text, even NA or 007. */
final class TagColumn implements TagLayout {
  /** In order of preference, since names are likelier to hold a comma than a semicolon. */
  private static final String SEPARATORS = ";|\n,";

  /** No cell holds this. */
  private static final char NO_SEPARATOR = '\uffff';

  private final Sheet sheet;
  private final Source source;
  private final int column;
  private final boolean[] seen = new boolean[SEPARATORS.length()];
  private TagSets sets;
  private boolean allBracketed = true;
  private boolean anyBracketed;
  private boolean spaced;
  private boolean single;

  TagColumn(Sheet sheet, int column) {
    this.sheet = sheet;
    this.source = sheet.source();
    this.column = column;
    this.sets = new TagSets(source);
  }

  /** Takes each cell as one name, unless the user named a separator. */
  void expectOneTagToACell() {
    single = true;
  }

  @Override
  public List<Integer> columns() {
    return List.of(column);
  }

  @Override
  public void survey(Cells row) {
    String cell = row.text(column);
    if (!isNone(cell)) {
      boolean bracketed = TagLists.isBracketed(cell);
      anyBracketed |= bracketed;
      // R prints a list of one without its c().
      allBracketed &= bracketed || !TagLists.needsBrackets(cell);
      for (int k = 0; k < seen.length; k++) {
        seen[k] |= cell.indexOf(SEPARATORS.charAt(k)) >= 0;
      }
      spaced |= cell.contains(separator() + " ");
    }
  }

  @Override
  public void read(Cells row) {
    readInto(sets.rows(), row);
  }

  /** Adds a row's tags to those of the given set. */
  void readInto(int set, Cells row) {
    sets.add(set, tags(row));
    Budget.check(source, sets.rows(), sets.bytes(), row.share);
  }

  @Override
  public LabelSets build() {
    LabelSets built = sets.build();
    sets = new TagSets(source);
    warnOfOddNames(built.names());
    return built;
  }

  @Override
  public String rewrite(Cells row, int column, List<String> tags) {
    List<String> before = tags(row);
    if (before.containsAll(tags) && tags.containsAll(before)) {
      return row.text(column);
    }
    List<String> after =
        new ArrayList<>(before.stream().distinct().filter(tags::contains).toList());
    tags.stream().filter(tag -> !before.contains(tag)).forEach(after::add);
    if (!usesBrackets()) {
      char separator = separator() == NO_SEPARATOR ? ';' : separator();
      return String.join(separator + (spaced ? " " : ""), after);
    }
    boolean python =
        row.text(column).startsWith("['")
            && after.stream().noneMatch(tag -> tag.matches("(?s).*['\\\\\\n].*"));
    return python
        ? after.stream().map(tag -> "'" + tag + "'").collect(Collectors.joining(", ", "[", "]"))
        : TagLists.bracketed(after);
  }

  private List<String> tags(Cells row) {
    String cell = row.text(column);
    if (isNone(cell)) {
      return List.of();
    }
    return usesBrackets() && TagLists.isBracketed(cell)
        ? TagLists.items(cell)
        : TagLists.split(cell, separator());
  }

  private boolean isNone(String cell) {
    return cell.isEmpty()
        || cell.equals("character(0)")
        || source.settings().missingValues.contains(cell);
  }

  private boolean usesBrackets() {
    return anyBracketed && allBracketed && !single && source.settings().tagSeparator == null;
  }

  private char separator() {
    Character given = source.settings().tagSeparator;
    for (int k = 0; k < seen.length && given == null && !single; k++) {
      if (seen[k]) {
        return SEPARATORS.charAt(k);
      }
    }
    return given == null ? NO_SEPARATOR : given;
  }

  private void warnOfOddNames(List<String> names) {
    String place = Words.columns(List.of(sheet.names().get(column)));
    List<String> missing = names.stream().filter(Spellings::isMissingAmongNumbers).toList();
    if (!missing.isEmpty()) {
      source.notice(
          "%s in %s is read as a tag; if it means no tags, pass it to `missingValues`"
              .formatted(Words.quote(missing), place));
    }
    String suspects = separator() == NO_SEPARATOR ? "(?s).*[ /].*" : "(?s).*[;|,].*";
    List<String> joined = names.stream().filter(name -> name.matches(suspects)).toList();
    if (!joined.isEmpty() && !usesBrackets() && !single && source.settings().tagSeparator == null) {
      source.notice(
          "each of %s is read as one tag; if not, pass `tagSeparator`"
              .formatted(Words.quote(joined)));
    }
    Map<String, String> byLowerCase = new HashMap<>();
    for (String name : names) {
      String other = byLowerCase.putIfAbsent(name.toLowerCase(Locale.ROOT), name);
      if (other != null) {
        source.notice(
            "tags that differ only in case, such as %s, are kept apart"
                .formatted(Words.quote(List.of(other, name))));
        return;
      }
    }
  }
}
