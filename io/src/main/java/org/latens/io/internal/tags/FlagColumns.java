package org.latens.io.internal.tags;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.latens.core.LabelSets;
import org.latens.core.Message;
import org.latens.core.Notice;
import org.latens.io.internal.Words;
import org.latens.io.internal.cells.Cells;
import org.latens.io.internal.cells.Meaning.Role;
import org.latens.io.internal.cells.Spellings;
import org.latens.io.internal.sheet.Sheet;
import org.latens.io.internal.typing.MissingCodes;
import org.latens.io.internal.typing.Profile;
import org.latens.io.internal.typing.Survey;

/** Tags as one column each: 0/1, -1/+1, yes/no, or a mark in an otherwise empty cell. */
public final class FlagColumns implements TagLayout {
  private final Sheet sheet;
  private final List<Integer> columns;
  private final MissingCodes codes;
  private final List<int[]> sets = new ArrayList<>();
  private final int[] buffer;

  /** How the file first spells each, for writing it again. Empty until it does. */
  private String yes = "";

  private String no = "";

  /** The same for each column, since one may hold booleans and the next numbers. */
  private final @Nullable String[] ownYes;

  private final @Nullable String[] ownNo;
  private long empties;

  private long minusOnes;
  private final BitSet withZero = new BitSet();
  private final BitSet withMinusOne = new BitSet();

  public FlagColumns(Sheet sheet, List<Integer> columns) {
    if (columns.isEmpty()) {
      throw sheet
          .source()
          .error(Message.of("no label column is left; check `labelColumns` and `excluded`"));
    }
    sheet.names().requireDistinct(columns);
    this.sheet = sheet;
    this.columns = columns;
    this.codes = new MissingCodes(sheet);
    this.ownYes = new String[sheet.width()];
    this.ownNo = new String[sheet.width()];
    this.buffer = new int[columns.size()];
  }

  static boolean couldHold(Profile profile) {
    return profile.values() > 0 && Survey.isNumeric(profile) && profile.numbers.isBinary();
  }

  @Override
  public List<Integer> columns() {
    return columns;
  }

  @Override
  public void survey(Cells row) {
    for (int column : columns) {
      if (row.isEmpty(column) || (ownYes[column] != null && ownNo[column] != null)) {
        continue;
      }
      if (isSet(row, column)) {
        ownYes[column] = ownYes[column] == null ? row.text(column) : ownYes[column];
        yes = yes.isEmpty() ? row.text(column) : yes;
      } else {
        ownNo[column] = ownNo[column] == null ? row.text(column) : ownNo[column];
        no = no.isEmpty() ? row.text(column) : no;
      }
    }
  }

  @Override
  public void read(Cells row) {
    int size = 0;
    for (int label = 0; label < buffer.length; label++) {
      int column = columns.get(label);
      empties += row.isEmpty(column) ? 1 : 0;
      if (isSet(row, column)) {
        buffer[size++] = label;
      } else if (!row.isEmpty(column)) {
        countNo(row, label);
      }
    }
    sets.add(Arrays.copyOf(buffer, size));
  }

  private void countNo(Cells row, int label) {
    int column = columns.get(label);
    boolean negative = row.charAt(column, 0) == '-' && Spellings.anyNumber(row.text(column)) == -1;
    if (negative && !codes.contains(-1)) {
      minusOnes++;
      withMinusOne.set(label);
    } else if (!withZero.get(label) && !codes.contains(row.text(column))) {
      withZero.set(label);
    }
  }

  @Override
  public LabelSets build() {
    if (withZero.intersects(withMinusOne)) {
      sheet
          .source()
          .notice(
              Notice.warning(
                  "the label columns hold -1 in %s as well as 0, and both are read as no tag; if -1 means uncertain, write 1 there to have those tags judged, or pass `missingValues` -1 to leave them out",
                  Words.count(minusOnes, "cell")));
    }
    if (empties > 0) {
      sheet
          .source()
          .notice(
              Notice.choice("took %s to mean no tag", Words.count(empties, "empty label cell")));
    }
    LabelSets built = LabelSets.ofIndices(sheet.names().get(columns), sets.toArray(int[][]::new));
    sets.clear();
    return built;
  }

  @Override
  public String rewrite(Cells row, int column, List<String> tags) {
    boolean set = tags.contains(sheet.names().get(column));
    if (set == isSet(row, column)) {
      return row.text(column);
    }
    if (classes(column).size() == 2) {
      return classes(column).get(set ? 1 : 0);
    }
    String own = (set ? ownYes : ownNo)[column];
    if (own != null || (!set && no.isEmpty() && empties > 0)) {
      return own == null ? "" : own;
    }
    // The file's word serves if it is of the same sort as this column's other one.
    String opposite = Objects.requireNonNullElse((set ? ownNo : ownYes)[column], "");
    String usual = set ? yes : no;
    boolean alike =
        opposite.isEmpty()
            || Double.isNaN(Spellings.anyNumber(opposite))
                == Double.isNaN(Spellings.anyNumber(usual));
    return alike && !usual.isEmpty() ? usual : Spellings.flag(set, opposite);
  }

  /** Two named classes are stored as 0 and 1. */
  private List<String> classes(int column) {
    return sheet.meaning(column).names(Role.CLASSES);
  }

  boolean isSet(Cells row, int column) {
    double value = row.isEmpty(column) ? 0 : row.number(column, '.');
    if (value == 0 || value == 1) {
      return value == 1;
    }
    String text = row.text(column);
    if (classes(column).size() == 2 && classes(column).contains(text)) {
      return classes(column).indexOf(text) == 1;
    }
    value = text.equalsIgnoreCase("x") ? 1 : Spellings.yesOrNo(text);
    value = Double.isNaN(value) ? Spellings.anyNumber(text) : value;
    if (value == 1 || value == 0 || value == -1 || codes.contains(text)) {
      return value == 1;
    }
    throw sheet.error(
        row.line,
        column,
        Spellings.isMissingAmongNumbers(text)
            ? Message.of(
                "the label is missing (%s); write 1 if it may apply and 0 if not, or pass `missingValues` %s to read it as 0",
                Words.quote(text), Words.quote(text))
            : Message.of(
                "%s is not 0/1, -1/+1 or yes/no; correct it, or name only label columns with `labelColumns` (`tagColumn` takes a column of names)",
                Words.quote(text)));
  }
}
