package org.latens.io.internal.cells;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.latens.io.internal.FormulaGuard;
import org.latens.io.internal.Numbers;
import org.latens.io.internal.Words;

/**
 * One row's cells, trimmed, side by side in a buffer that the next row reuses. A cell past the end
 * is empty.
 */
public final class Cells {
  /** What the file says that a cell is. */
  public enum Kind {
    /** Nothing: its spelling decides. */
    SPELT,
    /** A text, which is neither missing nor guarded whatever it spells. */
    STRING,
    /** A number, with a decimal point whatever the file's texts have. */
    NUMBER,
    /** A list or an object, as JSON. */
    NESTED
  }

  /** Null stands for SPELT, so that it stays empty for delimited text. */
  private @Nullable Kind[] kinds = {};

  private char[] chars;
  private int[] bounds;
  private int length;
  private int size;

  /** Where the row starts, from 1. */
  public long line;

  /** Whether a cell was in quotes, which tells a row of one empty cell from a blank line. */
  public boolean quoted;

  /** The share of the file that has been read. */
  public double share;

  public Cells() {
    this(new char[64], new int[16]);
  }

  private Cells(char[] chars, int[] bounds) {
    this.chars = chars;
    this.bounds = bounds;
  }

  /** A text as it reads from a cell. */
  public static String read(String text) {
    Cells row = new Cells();
    row.add(text, Kind.STRING);
    return row.text(0);
  }

  public Cells copy() {
    Cells copy = new Cells(new char[length], new int[size + 1]);
    copy.set(this);
    return copy;
  }

  public void set(Cells other) {
    clear(other.line);
    quoted = other.quoted;
    share = other.share;
    append(other.chars, 0, other.length);
    size = other.size;
    bounds = bounds.length > size ? bounds : new int[size + 1];
    System.arraycopy(other.bounds, 0, bounds, 0, size + 1);
    kinds = other.kinds.length == 0 ? kinds : other.kinds.clone();
  }

  public void clear(long line) {
    this.line = line;
    Arrays.fill(kinds, 0, Math.min(size, kinds.length), null);
    length = 0;
    size = 0;
    quoted = false;
  }

  /** Extends the cell that is being read. */
  public void append(char[] from, int start, int end) {
    if (length + end - start > chars.length) {
      chars = Arrays.copyOf(chars, 2 * (length + end - start));
    }
    System.arraycopy(from, start, chars, length, end - start);
    length += end - start;
  }

  public void endCell() {
    int start = bounds[size];
    while (length > start && isSpace(chars[length - 1])) {
      length--;
    }
    int first = start;
    while (first < length && isSpace(chars[first])) {
      first++;
    }
    if (first > start) {
      System.arraycopy(chars, first, chars, start, length - first);
      length -= first - start;
    }
    if (++size == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * size);
    }
    bounds[size] = length;
  }

  public void add(String text) {
    append(text.toCharArray(), 0, text.length());
    endCell();
  }

  public void add(String text, Kind kind) {
    add(text);
    mark(kind);
  }

  public void add(Cells other, int cell) {
    append(other.chars, other.start(cell), other.start(cell + 1));
    endCell();
    mark(other.kind(cell));
  }

  /** Adds a part of another cell as a number. */
  public void addNumber(Cells other, int cell, int from, int to) {
    append(other.chars, other.start(cell) + from, other.start(cell) + to);
    endCell();
    mark(Kind.NUMBER);
  }

  public Kind kind(int cell) {
    Kind kind = cell < kinds.length ? kinds[cell] : null;
    return kind == null ? Kind.SPELT : kind;
  }

  public int size() {
    return size;
  }

  /** The characters in all cells together. */
  public int length() {
    return length;
  }

  public int length(int cell) {
    return start(cell + 1) - start(cell);
  }

  public char charAt(int cell, int position) {
    return chars[bounds[cell] + position];
  }

  public boolean isEmpty(int cell) {
    return length(cell) == 0;
  }

  /** Whether every cell from this one on is empty. */
  public boolean isEmptyFrom(int cell) {
    return start(cell) == length;
  }

  public int filled() {
    return (int) IntStream.range(0, size).filter(cell -> !isEmpty(cell)).count();
  }

  public boolean sameCell(int cell, Cells other) {
    return Arrays.equals(
        chars, start(cell), start(cell + 1), other.chars, other.start(cell), other.start(cell + 1));
  }

  /** The cell as a plain number, or NaN. */
  public double number(int cell, char mark) {
    if (kind(cell) != Kind.NUMBER) {
      return Numbers.parse(chars, start(cell), start(cell + 1), mark);
    }
    double value = Numbers.parse(chars, start(cell), start(cell + 1), '.');
    return Double.isNaN(value) ? Spellings.number(text(cell), '.') : value;
  }

  /** The cell's text, without a formula guard or the ="..." that keeps Excel from converting it. */
  public String text(int cell) {
    String text = Words.composed(new String(chars, start(cell), length(cell)));
    text = text.indexOf('\r') < 0 ? text : text.replaceAll("\r\n?", "\n");
    if (kind(cell) != Kind.SPELT) {
      return text;
    }
    boolean literal = text.startsWith("=\"") && text.indexOf('"', 2) == text.length() - 1;
    return literal ? text.substring(2, text.length() - 1) : FormulaGuard.restore(text);
  }

  public List<String> texts() {
    return IntStream.range(0, size).mapToObj(this::text).toList();
  }

  public long bytes() {
    return 96 + 2L * length + 8L * size;
  }

  private void mark(Kind kind) {
    if (kind != Kind.SPELT) {
      kinds = size > kinds.length ? Arrays.copyOf(kinds, bounds.length) : kinds;
      kinds[size - 1] = kind;
    }
  }

  private int start(int cell) {
    return bounds[Math.min(cell, size)];
  }

  /** Includes the no-break and zero-width spaces that pasted text brings, and stray marks. */
  public static boolean isSpace(char c) {
    return c <= ' '
        || (c >= '\u00a0' && (Character.isSpaceChar(c) || c == '\u200b' || c == '\ufeff'));
  }
}
