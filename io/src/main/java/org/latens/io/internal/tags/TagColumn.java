package org.latens.io.internal.tags;

import java.util.Collections;
import java.util.List;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.io.internal.Budget;
import org.latens.io.internal.ClassCodes;
import org.latens.io.internal.Source;
import org.latens.io.internal.TagSets;
import org.latens.io.internal.Words;
import org.latens.io.internal.cells.Cells;
import org.latens.io.internal.cells.Meaning.Role;
import org.latens.io.internal.sheet.Sheet;
import org.latens.io.internal.typing.Lookalikes;

/**
 * Tags as names in one column, or in several that are spelt alike. A name is text, even NA or 007,
 * except as {@link ClassCodes} says.
 */
final class TagColumn implements TagLayout {
  private final Sheet sheet;
  private final Source source;
  private final List<Integer> columns;
  private final TagSpelling spelling;
  private TagSets sets;
  private ClassCodes codes = ClassCodes.AS_SPELT;

  TagColumn(Sheet sheet, int column) {
    this(sheet, List.of(column));
  }

  TagColumn(Sheet sheet, List<Integer> columns) {
    this.sheet = sheet;
    this.source = sheet.source();
    this.columns = columns;
    this.spelling =
        new TagSpelling(
            source.settings().missingValues, source.settings().tagSeparator, columns.size() > 1);
    this.sets = new TagSets(source);
    if (columns.stream().allMatch(column -> sheet.meaning(column).role() == Role.CLASSES)) {
      spelling.expectClassNames();
    }
  }

  /** Takes each cell as one name, unless the user named a separator. */
  void expectOneTagToACell() {
    spelling.expectOneTagToACell();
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
    try {
      spelling.add(row.text(column), row.kind(column) == Cells.Kind.NESTED);
    } catch (InputException e) {
      throw sheet.error(row.line, column, e.message());
    }
  }

  /** Makes a set of each column's cell. */
  @Override
  public void read(Cells row) {
    columns.forEach(column -> readInto(sets.rows(), row, column));
  }

  /** Whether the file stores lists, and not texts that spell them. */
  boolean isNested() {
    return spelling.isNested();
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
    spelling.ofFlags().ifPresent(source::notice);
    if (!spelling.doubtfulJoiners().isEmpty()) {
      TagNames.warnOfJoined(source, built.names(), spelling.doubtfulJoiners());
      if (spelling.separator() == ',') {
        TagNames.warnOfHalves(source, built);
      }
    }
    return built;
  }

  @Override
  public String rewrite(Cells row, int column, List<String> tags) {
    return spelling.rewritten(row.text(column), tags, codes);
  }

  private List<String> names(Cells row, int column) {
    try {
      return spelling.names(row.text(column));
    } catch (InputException e) {
      throw sheet.error(row.line, column, e.message());
    }
  }
}
