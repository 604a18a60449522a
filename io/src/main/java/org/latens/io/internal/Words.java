package org.latens.io.internal;

/** Pieces of messages. */
public final class Words {
  private static final int MOST_QUOTED = 60;

  private Words() {}

  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** The start of a text from a file, in quotes, and safe to print on a terminal. */
  public static String quote(String text) {
    String start = text.length() > MOST_QUOTED ? text.substring(0, MOST_QUOTED) + "..." : text;
    return '"' + start.replaceAll("\\p{Cc}", " ") + '"';
  }
}
