package org.latens.io.internal.text;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import org.latens.core.InputException;
import org.latens.io.internal.Limits;
import org.latens.io.internal.Source;
import org.latens.io.internal.TextInput;

/** The lines of a text file, one at a time in a shared buffer, with a cursor for parsing them. */
final class Lines implements Closeable {
  static final char END = '\n';

  private final Source source;
  private final TextInput in;
  private final char[] buffer = new char[1 << 16];
  private int position;
  private int limit;
  private boolean afterReturn;

  char[] chars = new char[256];
  int length;

  /** The cursor within the line. */
  int at;

  /** The line's number, from 1. */
  long number;

  Lines(Source source) throws IOException {
    this.source = source;
    this.in = TextInput.open(source);
  }

  boolean next() throws IOException {
    length = 0;
    at = 0;
    number++;
    while (position < limit || fill()) {
      if (afterReturn && buffer[position] == '\n') {
        position++;
      }
      afterReturn = false;
      int start = position;
      while (position < limit && buffer[position] != '\n' && buffer[position] != '\r') {
        position++;
      }
      append(start);
      if (position < limit) {
        afterReturn = buffer[position++] == '\r';
        return true;
      }
    }
    return length > 0;
  }

  /** The character at the cursor, or {@link #END}. */
  char peek() {
    return at < length ? chars[at] : END;
  }

  /** Moves past spaces and tabs, and returns the character there. */
  char skipSpaces() {
    while (at < length && chars[at] <= ' ') {
      at++;
    }
    return peek();
  }

  /** The text from {@code start} to the cursor. */
  String since(int start) {
    return new String(chars, start, at - start);
  }

  double share() {
    return in.share();
  }

  InputException error(String message) {
    return source.error(number, message);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private boolean fill() throws IOException {
    position = 0;
    limit = in.read(buffer);
    return limit > 0;
  }

  private void append(int start) {
    int needed = length + position - start;
    if (needed > Limits.LINE) {
      throw error("the line has over " + Limits.LINE + " characters, which is the limit");
    }
    if (needed > chars.length) {
      chars = Arrays.copyOf(chars, Math.min(2 * needed, Limits.LINE));
    }
    System.arraycopy(buffer, start, chars, length, position - start);
    length = needed;
  }
}
