package org.latens.io.internal.tags;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.Notice;
import org.latens.io.internal.Budget;
import org.latens.io.internal.ClassCodes;
import org.latens.io.internal.Source;
import org.latens.io.internal.TagSets;
import org.latens.io.internal.Words;
import org.latens.io.internal.cells.Cells;
import org.latens.io.internal.cells.Spellings;
import org.latens.io.internal.sheet.Sheet;
import org.latens.io.internal.typing.Lookalikes;
import org.latens.io.internal.typing.MissingCodes;

/**
 * Tags as names in one column, or in several that are spelt alike. A name is text, even NA or 007,
 * except as {@link ClassCodes} says.
 */
final class TagColumn implements TagLayout {
  /** In order of preference, since names are likelier to hold a comma than a semicolon. */
  private static final String SEPARATORS = ";|\n,";

  /** These join tags in some files, and words in many more. */
  private static final String OTHER_JOINERS = " \t/#+&\u3001\uff0c\uff1b";

  /** No cell holds this. */
  private static final char NO_SEPARATOR = '\uffff';

  private final Sheet sheet;
  private final Source source;
  private final List<Integer> columns;
  private final MissingCodes missing;
  private final boolean[] seen = new boolean[SEPARATORS.length()];
  private TagSets sets;
  private ClassCodes codes = ClassCodes.AS_SPELT;
  private boolean allBracketed = true;
  private boolean certainlyLists;
  private boolean nested;

  /** A cell that shows how the column prints a list; empty if none is one. */
  private String example = "";

  /** The length of every list if each is a 0 or 1 for every label; 0 before the first; else -1. */
  private int flags;

  private boolean spaced;
  private boolean single;

  TagColumn(Sheet sheet, int column) {
    this(sheet, List.of(column));
  }

  TagColumn(Sheet sheet, List<Integer> columns) {
    this.sheet = sheet;
    this.source = sheet.source();
    this.columns = columns;
    this.missing = new MissingCodes(sheet);
    this.sets = new TagSets(source);
  }

  /** Takes each cell as one name, unless the user named a separator. */
  void expectOneTagToACell() {
    single = true;
  }

  @Override
  public List<Integer> columns() {
    return columns;
  }

  @Override
  public void survey(Cells row) {
    columns.forEach(column -> survey(row, column));
  }

  private void survey(Cells row, int column) {
    String cell = row.text(column);
    if (row.kind(column) == Cells.Kind.NESTED && !isList(row, column)) {
      throw sheet.error(
          row.line, column, "this is a list of lists; save the tags as a list of names");
    }
    if (!isNone(cell)) {
      boolean bracketed = TagLists.isBracketed(cell);
      nested |= row.kind(column) == Cells.Kind.NESTED;
      certainlyLists |= nested || TagLists.isObject(cell);
      example = bracketed && example.length() <= 2 ? cell : example;
      if (flags >= 0) {
        List<String> items = bracketed ? items(row, column) : List.of();
        boolean fits = items.size() > 1 && (flags == 0 || flags == items.size());
        flags =
            fits && items.stream().allMatch(item -> item.matches("(?i)[01](\\.0?)?|true|false"))
                ? items.size()
                : -1;
      }
      // R prints a list of one without its c().
      allBracketed &= bracketed || !TagLists.needsBrackets(cell);
      for (int k = 0; k < seen.length; k++) {
        seen[k] |= cell.indexOf(SEPARATORS.charAt(k)) >= 0;
      }
      spaced |= cell.contains(separator() + " ");
    }
  }

  /** Makes a set of each column's cell. */
  @Override
  public void read(Cells row) {
    columns.forEach(column -> readInto(sets.rows(), row, column));
  }

  /** Whether the file stores lists, and not texts that spell them. */
  boolean isNested() {
    return nested;
  }

  /** Adds a cell's tags to those of the given set. */
  void readInto(int set, Cells row, int column) {
    sets.add(set, names(row, column));
    Budget.check(source, sets.rows(), sets.bytes(), row.share);
  }

  @Override
  public LabelSets build() {
    LabelSets spelt = sets.build();
    boolean kept = !Collections.disjoint(sheet.names().matching(source.settings().kept), columns);
    codes = ClassCodes.of(spelt, kept, source);
    LabelSets built = codes.read(spelt);
    sets = new TagSets(source);
    TagNames.warnOfMissing(source, Words.columns(sheet.names().get(columns)), built.names());
    Lookalikes.warn(source, "tags", built.names());
    if (flags > 0) {
      source.notice(
          Notice.choice(
              "read each list of %s zeros and ones as the labels 0 to %s", flags, flags - 1));
    } else if (!usesBrackets() && source.settings().tagSeparator == null) {
      TagNames.warnOfJoined(
          source,
          built.names(),
          single ? ";|" : separator() == NO_SEPARATOR ? OTHER_JOINERS : ";|,");
      if (separator() == ',') {
        TagNames.warnOfHalves(source, built);
      }
    }
    return built;
  }

  @Override
  public String rewrite(Cells row, int column, List<String> tags) {
    List<String> before = codes.read(names(row, column));
    if (before.containsAll(tags) && tags.containsAll(before)) {
      return row.text(column);
    }
    List<String> after =
        new ArrayList<>(before.stream().distinct().filter(tags::contains).toList());
    tags.stream().filter(tag -> !before.contains(tag)).forEach(after::add);
    return spelt(row, column, new ArrayList<>(codes.written(after)));
  }

  private String spelt(Cells row, int column, List<String> after) {
    if (!usesBrackets()) {
      char separator = separator() == NO_SEPARATOR ? ';' : separator();
      after.replaceAll(tag -> TagLists.split(tag, separator).size() > 1 ? '"' + tag + '"' : tag);
      return String.join(separator + (spaced ? " " : ""), after);
    }
    if (flags > 0) {
      return IntStream.range(0, flags)
          .mapToObj(k -> after.contains("" + k) ? 1 : 0)
          .toList()
          .toString();
    }
    String cell = row.text(column);
    return TagLists.like(isList(row, column) && cell.length() > 2 ? cell : example, after);
  }

  private List<String> names(Cells row, int column) {
    String cell = row.text(column);
    if (isNone(cell)) {
      return List.of();
    }
    if (!usesBrackets()) {
      return TagLists.split(cell, separator());
    }
    List<String> items = isList(row, column) ? items(row, column) : List.of(cell);
    if (items.size() == 1 && missing.contains(items.get(0))) {
      return List.of();
    }
    return flags <= 0
        ? items
        : IntStream.range(0, flags)
            .filter(k -> items.get(k).matches("(?i)1.*|true"))
            .mapToObj(String::valueOf)
            .toList();
  }

  private boolean isList(Cells row, int column) {
    return TagLists.isBracketed(row.text(column));
  }

  private List<String> items(Cells row, int column) {
    try {
      return TagLists.items(row.text(column));
    } catch (InputException e) {
      throw sheet.error(row.line, column, e.message());
    }
  }

  /** Where each annotator has a column, NA is how R and pandas write that one gave no rating. */
  private boolean isNone(String cell) {
    return cell.isEmpty()
        || cell.equals("character(0)")
        || missing.contains(cell)
        || (columns.size() > 1 && Spellings.isMissing(cell));
  }

  private boolean usesBrackets() {
    boolean lists = single ? example.matches("(?s).*['\"].*") : !example.isEmpty();
    boolean likely = lists && allBracketed && source.settings().tagSeparator == null;
    return certainlyLists || likely;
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
}
