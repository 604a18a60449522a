package org.latens.io.internal.table;

import java.io.Serializable;
import java.util.List;

/** The user's own spellings of missing. A number also matches its other spellings: -99 is -99.0. */
final class MissingCodes implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<String> texts;
  private final double[] numbers;

  MissingCodes(Sheet sheet) {
    this(sheet.source().settings().missingValues);
  }

  MissingCodes(List<String> texts) {
    this.texts = List.copyOf(texts);
    this.numbers =
        texts.stream().mapToDouble(Spellings::anyNumber).filter(Double::isFinite).toArray();
  }

  boolean contains(String text) {
    return texts.contains(text) || (numbers.length > 0 && contains(Spellings.anyNumber(text)));
  }

  boolean contains(double value) {
    for (double number : numbers) {
      if (number == value) {
        return true;
      }
    }
    return false;
  }
}
