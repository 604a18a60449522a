package org.latens.io.internal.text;

import org.latens.io.internal.Numbers;
import org.latens.io.internal.Words;

/** The names and values on a line of ARFF. One that is not quoted makes no String until asked. */
final class ArffTokens {
  private final Lines line;
  private final StringBuilder unescaped = new StringBuilder();
  private int start;
  private int end;
  private boolean quoted;

  ArffTokens(Lines line) {
    this.line = line;
  }

  /** The next character that matters; {@link Lines#END} also at a comment. */
  char peek() {
    char c = line.skipSpaces();
    return c == '%' ? Lines.END : c;
  }

  /** Moves past the character if it is next. */
  boolean take(char c) {
    boolean found = peek() == c;
    line.at += found ? 1 : 0;
    return found;
  }

  /** Reads a token, which may be empty. */
  void next() {
    char first = peek();
    quoted = first == '\'' || first == '"';
    if (quoted) {
      readQuoted(first);
      return;
    }
    start = line.at;
    for (char c = first; c > ' ' && c != ',' && c != '{' && c != '}' && c != '%'; c = line.peek()) {
      line.at++;
    }
    end = line.at;
  }

  String nextText() {
    next();
    return text();
  }

  String text() {
    return Words.composed(
        quoted ? unescaped.toString() : new String(line.chars, start, end - start));
  }

  boolean isEmpty() {
    return !quoted && start == end;
  }

  boolean isMissing() {
    return !quoted && end == start + 1 && line.chars[start] == '?';
  }

  /** The token as a number, or NaN. */
  double number() {
    return quoted ? Numbers.parse(text().strip(), '.') : Numbers.parse(line.chars, start, end, '.');
  }

  private void readQuoted(char quote) {
    unescaped.setLength(0);
    for (line.at++; line.peek() != quote; line.at++) {
      char c = line.peek();
      if (c == '\\') {
        line.at++;
        c =
            switch (line.peek()) {
              case 'n' -> '\n';
              case 'r' -> '\r';
              case 't' -> '\t';
              default -> line.peek();
            };
      }
      if (line.at >= line.length) {
        throw line.error("a quote opens and never closes; close it, or write \\" + quote);
      }
      unescaped.append(c);
    }
    line.at++;
  }
}
