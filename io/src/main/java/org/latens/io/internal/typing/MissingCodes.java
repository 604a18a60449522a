package org.latens.io.internal.typing;

import java.io.Serializable;
import java.util.List;
import org.latens.io.internal.cells.Spellings;
import org.latens.io.internal.sheet.Sheet;

/** The user's own spellings of missing. A number also matches its other spellings: -99 is -99.0. */
public final class MissingCodes implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<String> texts;
  private final double[] numbers;

  public MissingCodes(Sheet sheet) {
    this(sheet.source().settings().missingValues);
  }

  public MissingCodes(List<String> texts) {
    this.texts = List.copyOf(texts);
    this.numbers =
        texts.stream().mapToDouble(Spellings::anyNumber).filter(Double::isFinite).toArray();
  }

  public boolean contains(String text) {
    return texts.contains(text) || (numbers.length > 0 && contains(Spellings.anyNumber(text)));
  }

  public boolean contains(double value) {
    for (double number : numbers) {
      if (number == value) {
        return true;
      }
    }
    return false;
  }
}
