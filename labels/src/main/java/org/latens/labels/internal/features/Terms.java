package org.latens.labels.internal.features;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Ways to split a text into terms. Saved vocabularies depend on them, so they must not change. */
enum Terms {
  /** The words, and each pair of neighbouring words joined by a space. */
  WORDS("tf-idf"),
  /** The runs of four characters in each word with its ends marked, or all of a shorter one. */
  SPELLING("character-tf-idf");

  /** Runs of three and five as well gave the same held-out scores, at three times the size. */
  private static final int RUN = 4;

  /** The name of such a vocabulary in a model file. */
  final String kind;

  Terms(String kind) {
    this.kind = kind;
  }

  List<String> of(String text) {
    return this == WORDS ? withPairs(words(text)) : runs(words(text));
  }

  private static List<String> runs(List<String> words) {
    List<String> runs = new ArrayList<>();
    for (String word : words) {
      int[] marked = ("<" + word + ">").codePoints().toArray();
      int length = Math.min(RUN, marked.length);
      for (int from = 0; from + length <= marked.length; from++) {
        runs.add(new String(marked, from, length));
      }
    }
    return runs;
  }

  private static List<String> withPairs(List<String> terms) {
    for (int second = 1, words = terms.size(); second < words; second++) {
      terms.add(terms.get(second - 1) + " " + terms.get(second));
    }
    return terms;
  }

  /**
   * Runs of letters, digits and marks, in lower case; single characters where no spaces are used.
   */
  static List<String> words(String text) {
    String plain = Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    List<String> words = new ArrayList<>();
    int start = 0;
    for (int at = 0; at < plain.length(); ) {
      int character = plain.codePointAt(at);
      int next = at + Character.charCount(character);
      boolean alone = standsAlone(character);
      if (alone || !inWord(character)) {
        if (start < at) {
          words.add(plain.substring(start, at));
        }
        if (alone) {
          words.add(plain.substring(at, next));
        }
        start = next;
      }
      at = next;
    }
    if (start < plain.length()) {
      words.add(plain.substring(start));
    }
    return words;
  }

  private static boolean inWord(int character) {
    int type = Character.getType(character);
    return Character.isLetterOrDigit(character)
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK;
  }

  private static boolean standsAlone(int character) {
    if (character < 0x80) {
      return false;
    }
    return switch (Character.UnicodeScript.of(character)) {
      case HAN, HIRAGANA, KATAKANA, THAI, LAO, KHMER, MYANMAR -> true;
      default -> Character.getType(character) == Character.OTHER_SYMBOL;
    };
  }
}
