package org.latens.io.internal.typing;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.latens.io.internal.cells.Cells;
import org.latens.io.internal.cells.Spellings;

/**
 * What one pass shows of a column: how many cells there are of each sort, and the first of each.
 */
public final class Profile {
  public enum Sort {
    MISSING,
    YES_OR_NO,
    DATE,
    INFINITE,
    TEXT,
    /** A number that is the same with either decimal mark. */
    NUMBER,
    /** A whole number with zeros in front, such as 007. */
    PADDED,
    /** A number only with a decimal point. */
    POINT,
    /** A number only with a decimal comma. */
    COMMA,
    /** 1.234 or 1,234. */
    EITHER
  }

  record Example(long line, String text) {}

  private static final class Tally {
    final Example first;
    long count;

    Tally(Example first) {
      this.first = first;
    }
  }

  /** Stands for a cell that only a {@link Field} can turn into a number, if anything can. */
  public static final double SPELT = Double.POSITIVE_INFINITY;

  private static final Pattern PADDED = Pattern.compile("0\\d+");
  private static final int MOST_WORDS = 10_000;
  private static final int LONGEST_WORD = 100;

  public final int column;
  public final NumberProfile numbers;
  private final MissingCodes codes;
  private final Map<Sort, Tally> tallies = new EnumMap<>(Sort.class);
  private final Map<String, Sort> words = new HashMap<>();
  private long empties;
  private long wordCells;
  private long phrases;
  private char mark = '.';
  private boolean markIsSettled;

  Profile(int column, boolean mayIdentify, MissingCodes codes) {
    this.column = column;
    this.codes = codes;
    this.numbers = new NumberProfile(mayIdentify);
  }

  /** Returns the cell's plain number with a decimal point, NaN if it is missing, or SPELT. */
  double add(Cells row) {
    if (row.isEmpty(column)) {
      empties++;
      return Double.NaN;
    }
    double value = row.number(column, mark);
    if (!Double.isFinite(value) || codes.contains(value)) {
      return addSpelt(row) == Sort.MISSING ? Double.NaN : SPELT;
    }
    double plain = mark == '.' ? value : SPELT;
    if (row.kind(column) == Cells.Kind.NUMBER) {
      numbers.add(value);
      if (value != Math.rint(value) && !tallies.containsKey(Sort.POINT)) {
        tally(Sort.POINT, row, row.text(column));
      }
    } else if (markIsSettled || addsNoEvidence(row)) {
      // All that the common cell costs.
      numbers.add(value);
    } else {
      addSpelt(row);
    }
    return plain;
  }

  /** Exact up to {@link Sort#TEXT}. Of the sorts of number it tells only whether there are any. */
  public long count(Sort sort) {
    Tally tally = tallies.get(sort);
    return (tally == null ? 0 : tally.count) + (sort == Sort.MISSING ? empties : 0);
  }

  @Nullable Example first(Sort sort) {
    Tally tally = tallies.get(sort);
    return tally == null ? null : tally.first;
  }

  /** The cells that are not missing. */
  public long values() {
    return numbers.count
        + count(Sort.YES_OR_NO)
        + count(Sort.DATE)
        + count(Sort.INFINITE)
        + count(Sort.TEXT);
  }

  /** The distinct spellings of that sort, among the first many. */
  List<String> words(Sort sort) {
    Set<String> found = new TreeSet<>();
    words.forEach(
        (word, itsSort) -> {
          if (itsSort == sort) {
            found.add(word);
          }
        });
    return List.copyOf(found);
  }

  /** The share of texts that differ from every earlier one. */
  public double novelty() {
    return wordCells == 0 ? 0 : (double) words(Sort.TEXT).size() / (double) wordCells;
  }

  /** Whether all values are whole numbers, of which none of the first many repeats. */
  public boolean isDistinctWhole() {
    return numbers.count == values() && numbers.whole && !numbers.repeats;
  }

  /** Whether most texts have several words. */
  public boolean isProse() {
    return 2 * phrases > count(Sort.TEXT);
  }

  /** Whether a plain number is only digits without a zero in front, or one more like 1.234. */
  private boolean addsNoEvidence(Cells row) {
    int end = row.length(column);
    int start = row.charAt(column, 0) == '-' || row.charAt(column, 0) == '+' ? 1 : 0;
    if (row.charAt(column, start) == '0' && end > start + 1) {
      return false;
    }
    for (int k = start; k < end; k++) {
      char c = row.charAt(column, k);
      boolean groups = c == mark && k == end - 4 && k > start && k <= start + 3;
      if ((c < '0' || c > '9') && !(groups && tallies.containsKey(Sort.EITHER))) {
        return false;
      }
    }
    return true;
  }

  private Sort addSpelt(Cells row) {
    String text = row.text(column);
    // A long text is known by its start and its hash, which bounds the memory.
    String key =
        text.length() > LONGEST_WORD ? text.substring(0, LONGEST_WORD) + text.hashCode() : text;
    boolean hasRoom = words.size() < MOST_WORDS;
    Sort sort = words.get(key);
    if (sort == null) {
      sort = classify(text);
      if (sort.compareTo(Sort.TEXT) <= 0 && hasRoom) {
        words.put(key, sort);
      }
    }
    if (sort == Sort.TEXT) {
      wordCells += hasRoom ? 1 : 0;
      phrases += text.indexOf(' ') != text.lastIndexOf(' ') ? 1 : 0;
    }
    tally(sort, row, text);
    return sort;
  }

  private void tally(Sort sort, Cells row, String text) {
    tallies.computeIfAbsent(sort, unseen -> new Tally(new Example(row.line, text))).count++;
  }

  private Sort classify(String text) {
    if (codes.contains(text) || Spellings.isMissingAmongNumbers(text)) {
      return Sort.MISSING;
    }
    double withPoint = Spellings.number(text, '.');
    double withComma = Spellings.number(text, ',');
    double value = Double.isNaN(withPoint) ? withComma : withPoint;
    if (Double.isInfinite(value) || Spellings.isInfinite(text)) {
      return Sort.INFINITE;
    }
    if (Double.isNaN(value)) {
      if (!Double.isNaN(Spellings.yesOrNo(text))) {
        return Sort.YES_OR_NO;
      }
      return Spellings.isDate(text) ? Sort.DATE : Sort.TEXT;
    }
    numbers.add(value);
    if (withPoint == withComma) {
      return PADDED.matcher(text).matches() ? Sort.PADDED : Sort.NUMBER;
    }
    if (!Double.isNaN(withPoint) && !Double.isNaN(withComma)) {
      mark = markIsSettled || !text.contains(",") ? mark : ',';
      return Sort.EITHER;
    }
    if (!markIsSettled) {
      markIsSettled = true;
      mark = Double.isNaN(withPoint) ? ',' : '.';
    }
    return Double.isNaN(withPoint) ? Sort.COMMA : Sort.POINT;
  }
}
