package org.latens.io.internal.table;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.core.Message;
import org.latens.io.internal.ColumnNames;
import org.latens.io.internal.CsvWriter;
import org.latens.io.internal.FormulaGuard;
import org.latens.io.internal.Words;
import org.latens.io.internal.cells.Headings;
import org.latens.io.internal.cells.Spellings;
import org.latens.io.internal.tags.TagLists;
import org.latens.io.internal.typing.MissingCodes;
import org.latens.io.internal.typing.NumberProfile;
import org.latens.io.internal.typing.Profile;
import org.latens.io.internal.typing.Survey;

/** What cells and column names mean, for a cluster that splits files into cells itself. */
public final class ClusterCells implements Serializable {
  private static final long serialVersionUID = 1;

  /** How a column is read. */
  public enum Kind {
    NUMBER,
    CATEGORY,
    TEXT
  }

  private final MissingCodes codes;

  /** With the user's own spellings of a missing value. */
  public ClusterCells(List<String> missing) {
    this.codes = new MissingCodes(missing);
  }

  /** The columns that match names or patterns, each of which must match one, in their order. */
  public static List<String> match(String option, List<String> patterns, List<String> columns) {
    ColumnNames names = new ColumnNames(InputException::new, columns);
    return names.get(names.require(Message.plain(option), patterns).stream().sorted().toList());
  }

  /** The column of that name, if need be in another case; failing that, the name itself. */
  public static String find(String name, List<String> columns) {
    int found = new ColumnNames(InputException::new, columns).find(name);
    return found < 0 ? name : columns.get(found);
  }

  /** A cell of delimited text without its spaces and its guard against formulas. */
  public static String read(String cell) {
    return FormulaGuard.restore(Words.composed(cell.strip()));
  }

  public static String written(String text) {
    return FormulaGuard.protect(text);
  }

  /** As in the plain tool's tables. */
  public static String written(List<String> tags) {
    return TagLists.inOneCell(tags);
  }

  public static void write(List<String> header, List<List<String>> lines, OutputStream out)
      throws IOException {
    CsvWriter csv = new CsvWriter(out);
    csv.row(header);
    for (List<String> line : lines) {
      csv.row(line);
    }
    csv.flush();
  }

  /** Whether R or pandas gives this name to a column of row names. */
  public static boolean isRowNames(String name) {
    return Headings.isRowNames(name);
  }

  /** Whether the user has said that this text or number means missing. */
  public boolean isCode(Object cell) {
    return cell instanceof Number number
        ? codes.contains(number.doubleValue())
        : codes.contains(cell.toString());
  }

  public boolean isMissingCategory(String cell) {
    return Spellings.isMissing(cell) || isCode(cell);
  }

  /** NaN if the cell is missing. */
  public double number(String column, String cell, char mark) {
    double value = Spellings.number(cell, mark);
    if (Double.isNaN(value) ? isMissingNumber(cell) : codes.contains(value)) {
      return Double.NaN;
    }
    value = Double.isNaN(value) ? Spellings.yesOrNo(cell) : value;
    if (!Double.isFinite(value)) {
      throw InputException.of(
          "column %s: %s is not a finite number; correct it, or pass it to `missingValues`",
          Words.quote(column), Words.quote(cell));
    }
    return value;
  }

  /** Whether a cell of a label's own column gives the label. */
  public boolean isSet(String column, String cell) {
    double value = cell.equalsIgnoreCase("x") ? 1 : Spellings.yesOrNo(cell);
    value = Double.isNaN(value) ? Spellings.anyNumber(cell) : value;
    if (value == 1 || value == 0 || value == -1 || cell.isEmpty() || isCode(cell)) {
      return value == 1;
    }
    throw InputException.of(
        "label column %s: %s is not 0/1, -1/+1 or yes/no; correct it, or pass it to `missingValues` to read it as 0",
        Words.quote(column), Words.quote(cell));
  }

  private boolean isMissingNumber(String cell) {
    return Spellings.isMissingAmongNumbers(cell) || isCode(cell);
  }

  /** The decimal mark of a file: a comma if only that makes numbers of some cells. */
  public static char decimalMark(Collection<Tally> columns) {
    return columns.stream().anyMatch(column -> column.comma)
            && columns.stream().noneMatch(column -> column.point)
        ? ','
        : '.';
  }

  /** A column's {@link Profile} in a form that merges, in any order, with that of other rows. */
  public static final class Tally implements Serializable {
    private static final long serialVersionUID = 1;

    private final Set<Double> few = new HashSet<>();
    private final Set<String> letters = new HashSet<>();

    /** The word that sorts first, for a message. */
    private String example = "";

    private long numbers;
    private long answers;
    private long dates;
    private long texts;
    private boolean fractional;
    private boolean large;
    private boolean padded;
    private boolean point;
    private boolean comma;

    public void add(String cell, ClusterCells cells) {
      double withPoint = Spellings.number(cell, '.');
      double value = Double.isNaN(withPoint) ? Spellings.number(cell, ',') : withPoint;
      if (Double.isNaN(value)) {
        if (!cells.isMissingNumber(cell)) {
          addWord(cell);
        }
      } else if (!cells.codes.contains(value)) {
        numbers++;
        fractional |= value != Math.rint(value);
        large |= Math.abs(value) > 1;
        padded = padded || (cell.charAt(0) == '0' && !fractional && cell.matches("0\\d+"));
        comma |= Double.isNaN(withPoint);
        point = point || (cell.indexOf('.') >= 0 && Double.isNaN(Spellings.number(cell, ',')));
        if (few.size() <= NumberProfile.FEW) {
          few.add(value);
        }
      }
    }

    public Tally merge(Tally other) {
      other.few.stream().takeWhile(unused -> few.size() <= NumberProfile.FEW).forEach(few::add);
      letters.addAll(other.letters);
      keepFirst(other.example);
      numbers += other.numbers;
      answers += other.answers;
      dates += other.dates;
      texts += other.texts;
      fractional |= other.fractional;
      large |= other.large;
      padded |= other.padded;
      point |= other.point;
      comma |= other.comma;
      return this;
    }

    public boolean hasNumbers() {
      return numbers > 0;
    }

    /** By the rules of {@link Survey}; null for a column of dates, or one without values. */
    public @Nullable Kind kind(String column) {
      long others = answers + dates + texts;
      if (numbers + others == 0 || 2 * dates > numbers + others) {
        return null;
      }
      boolean paired =
          Set.of("y", "n").containsAll(letters) || Set.of("t", "f").containsAll(letters);
      if (dates + texts == 0
          && (answers > 0 ? paired && !fractional && !large : fractional || !padded)) {
        return Kind.NUMBER;
      }
      boolean quantity = fractional || few.size() > NumberProfile.FEW;
      boolean stray = others == 1 || (double) others <= 0.02 * (double) numbers;
      if (others > 0 && numbers > others && (quantity || stray)) {
        throw InputException.of(
            "column %s: %s is not a number, unlike %d others; correct it, or use `missingValues`, `categoryColumns` or `excluded`",
            Words.quote(column), Words.quote(example), numbers);
      }
      return Kind.CATEGORY;
    }

    private void addWord(String cell) {
      keepFirst(cell);
      if (!Double.isNaN(Spellings.yesOrNo(cell))) {
        answers++;
        if (cell.matches("[A-Za-z]")) {
          letters.add(cell.toLowerCase(Locale.ROOT));
        }
      } else if (Spellings.isDate(cell)) {
        dates++;
      } else {
        texts++;
      }
    }

    private void keepFirst(String word) {
      if (example.isEmpty() || (!word.isEmpty() && word.compareTo(example) < 0)) {
        example = word;
      }
    }
  }
}
