package org.latens.io.internal;

import java.text.Normalizer;
import java.util.List;
import java.util.stream.Collectors;

/** Names from files, and pieces of messages. */
public final class Words {
  private static final int MOST_QUOTED = 60;
  private static final int MOST_LISTED = 8;
  private static final int FIRST_COMBINING = 0x300;

  private Words() {}

  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** The start of a text from a file, in quotes, and safe to print on a terminal. */
  public static String quote(String text) {
    String start = text.length() > MOST_QUOTED ? text.substring(0, MOST_QUOTED) + "..." : text;
    return '"' + start.replaceAll("\\p{Cc}", " ") + '"';
  }

  /** The first few texts, each quoted. */
  public static String quote(List<String> texts) {
    String first =
        texts.stream().limit(MOST_LISTED).map(Words::quote).collect(Collectors.joining(", "));
    int others = texts.size() - MOST_LISTED;
    return others > 0 ? first + " and " + others + " more" : first;
  }

  /** Joins letters to their accents, so that a name is the same however a system stores it. */
  public static String composed(String text) {
    for (int k = 0; k < text.length(); k++) {
      if (text.charAt(k) >= FIRST_COMBINING) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
      }
    }
    return text;
  }

  public static String columns(List<String> names) {
    return (names.size() == 1 ? "column " : "columns ") + quote(names);
  }
}
