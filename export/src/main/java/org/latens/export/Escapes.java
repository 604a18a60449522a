package org.latens.export;

import java.util.function.IntFunction;

/** Makes any name plain text in each language that Latens writes. */
final class Escapes {
  private static final int CONTROL_PICTURES = 0x2400;
  private static final int REPLACEMENT = 0xFFFD;

  private Escapes() {}

  /** For XML and HTML, in content or in a quoted attribute. */
  static String xml(String text) {
    return replace(
        text,
        c ->
            switch (c) {
              case '&', '<', '>', '"', '\'', '\t', '\n', '\r' -> "&#" + c + ";";
              default -> visible(c);
            });
  }

  /** For one line or table cell of Markdown. */
  static String markdown(String text) {
    return replace(
        oneLine(text),
        c -> "\\`*_[]<>|&~$#!".indexOf(c) >= 0 ? "\\" + Character.toString(c) : visible(c));
  }

  /** For LaTeX's text mode. Braces keep "[" and "*" from being read as options of a row's end. */
  static String latex(String text) {
    return replace(
            oneLine(text),
            c ->
                switch (c) {
                  case '&', '%', '$', '#', '_', '{', '}' -> "\\" + Character.toString(c);
                  case '[', ']', '*', '`' -> "{" + Character.toString(c) + "}";
                  case '\\' -> "\\textbackslash{}";
                  case '~' -> "\\textasciitilde{}";
                  case '^' -> "\\textasciicircum{}";
                  case '<' -> "\\textless{}";
                  case '>' -> "\\textgreater{}";
                  case '|' -> "\\textbar{}";
                  case '"' -> "\\texttt{\\char34}";
                  case '±' -> "$\\pm$";
                  case '●' -> "$\\bullet$";
                  case '○' -> "$\\circ$";
                  default -> Character.isISOControl(c) ? "?" : visible(c);
                })
        .replaceAll("-(?=-)", "-{}");
  }

  private static String oneLine(String text) {
    return text.replaceAll("(\\R|\\t)++", " ");
  }

  /** XML 1.0 cannot hold control characters even as references, so their pictures stand in. */
  private static String visible(int c) {
    boolean noCharacter = Character.getType(c) == Character.SURROGATE || c == 0xFFFE || c == 0xFFFF;
    return Character.toString(c < ' ' ? CONTROL_PICTURES + c : noCharacter ? REPLACEMENT : c);
  }

  private static String replace(String text, IntFunction<String> replacement) {
    StringBuilder escaped = new StringBuilder(text.length());
    text.codePoints().forEach(c -> escaped.append(replacement.apply(c)));
    return escaped.toString();
  }
}
