package org.latens.io.internal.table;

import java.io.IOException;
import org.latens.io.internal.Limits;
import org.latens.io.internal.Source;
import org.latens.io.internal.TextInput;

/**
 * Splits text into rows and cells, with quoting as in RFC 4180. Beyond that it allows spaces around
 * quotes, runs of spaces as the separator, and any line ending, and it makes no String.
 */
final class DelimitedReader {
  /** The separator of a file with one column. */
  static final char NONE = '\n';

  private static final int END = -1;
  private static final char[] QUOTE = {'"'};
  private static final char[] LINE_BREAK = {'\n'};

  private final Source source;
  private final TextInput in;
  private final char[] chars;
  private final char separator;
  private final char otherSeparator;
  private final Cells row = new Cells();
  private int position;
  private int limit;
  private long line = 1;

  private DelimitedReader(Source source, TextInput in, char separator) {
    this.source = source;
    this.in = in;
    this.chars = in.chars;
    this.separator = separator;
    this.otherSeparator = separator == ' ' ? '\t' : separator;
  }

  static Rows rows(Source source, char separator) {
    return action -> {
      try (TextInput in = new TextInput(source)) {
        DelimitedReader reader = new DelimitedReader(source, in, separator);
        boolean wanted = true;
        while (wanted && reader.peek() != END) {
          wanted = action.test(reader.readRow());
        }
      }
    };
  }

  private Cells readRow() throws IOException {
    row.clear(line);
    while (true) {
      int next = skipSpaces();
      if (separator == ' ' && endsLine(next)) {
        break;
      }
      if (next == '"') {
        readQuoted();
      }
      next = readPlain();
      row.endCell();
      if (endsLine(next)) {
        break;
      }
      position++;
      if (row.size() >= Limits.COLUMNS) {
        throw source.error(
            row.line, "there are over " + Limits.COLUMNS + " cells, which is the limit");
      }
    }
    skipLineBreak();
    return row;
  }

  private int skipSpaces() throws IOException {
    int next = peek();
    while (next == ' ' || (next == '\t' && separator != '\t')) {
      position++;
      next = peek();
    }
    return next;
  }

  /** Reads up to a separator or the end of the line, and returns that character. */
  private int readPlain() throws IOException {
    while (peek() != END) {
      int start = position;
      for (int at = start; at < limit; at++) {
        char c = chars[at];
        if (c == separator || (c < ' ' && (c == '\n' || c == '\r' || c == otherSeparator))) {
          row.append(chars, start, at);
          position = at;
          return c;
        }
      }
      row.append(chars, start, limit);
      position = limit;
    }
    return END;
  }

  private void readQuoted() throws IOException {
    long opened = line;
    row.quoted = true;
    position++;
    while (true) {
      int next = peek();
      if (next == END) {
        throw source.error(
            opened, "a quote opens here and never closes; close it, or write it twice");
      } else if (endsLine(next)) {
        skipLineBreak();
        row.append(LINE_BREAK, 0, 1);
      } else if (next != '"') {
        int start = position;
        while (position < limit && chars[position] != '"' && !endsLine(chars[position])) {
          position++;
        }
        row.append(chars, start, position);
      } else {
        position++;
        if (peek() != '"') {
          break;
        }
        position++;
        row.append(QUOTE, 0, 1);
      }
    }
    // Text after a closing quote is harmless within a line, but across lines it means lost rows.
    if (line > opened && separator != ' ' && skipSpaces() != separator && !endsLine(peek())) {
      throw source.error(
          opened,
          "a quote opens here and runs into another on line "
              + line
              + "; close it, or write it twice");
    }
  }

  private void skipLineBreak() throws IOException {
    if (peek() == '\r') {
      position++;
    }
    if (peek() == '\n') {
      position++;
    }
    line++;
  }

  private int peek() throws IOException {
    if (position == limit) {
      if (row.length() > Limits.LINE) {
        throw source.error(
            row.line,
            "the row has over "
                + Limits.LINE
                + " characters, which is the limit; is a quote left open?");
      }
      position = 0;
      limit = in.fill();
      row.share = in.share();
    }
    return position < limit ? chars[position] : END;
  }

  private static boolean endsLine(int c) {
    return c == '\n' || c == '\r' || c == END;
  }
}
