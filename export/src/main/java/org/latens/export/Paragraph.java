package org.latens.export;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.latens.core.internal.AtomicFile;

/** Sentences, with the wording of their numbers and lists. */
final class Paragraph {
  private final StringJoiner sentences = new StringJoiner(" ");

  void add(String sentence) {
    sentences.add(sentence);
  }

  void addIf(boolean isTrue, String sentence) {
    if (isTrue) {
      add(sentence);
    }
  }

  static String counted(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  static String listed(List<String> items) {
    int last = items.size() - 1;
    return last < 1
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
  }

  static String percent(double share) {
    return Math.round(100 * share) + "%";
  }

  /** At most four significant digits. */
  static String plain(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(4)).stripTrailingZeros().toPlainString();
  }

  /** As Markdown, in which no name becomes markup. An underscore inside a word is none. */
  static AtomicFile.Content markdown(String text) {
    String escaped =
        text.replaceAll("\\R", " ")
            .replaceAll("[\\\\`*\\[\\]<&~$]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})", "\\\\$0");
    return out -> out.write((escaped + "\n").getBytes(StandardCharsets.UTF_8));
  }

  @Override
  public String toString() {
    return sentences.toString();
  }
}
