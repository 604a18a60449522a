package org.latens.io.internal.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.latens.io.internal.Limits;
import org.latens.io.internal.Numbers;
import org.latens.io.internal.Words;

/** One line of LIBSVM text: {@code label,label index:value index:value # comment}. Reused. */
final class SvmRow {
  final List<String> labels = new ArrayList<>();
  int[] indices = new int[16];
  double[] values = new double[16];
  int size;

  /** False for a line that is empty or only a comment. A line of spaces is a row with nothing. */
  boolean parse(Lines line) {
    labels.clear();
    size = 0;
    if (line.length == 0 || line.skipSpaces() == '#') {
      return false;
    }
    boolean ascending = true;
    while (line.skipSpaces() != Lines.END && line.peek() != '#') {
      int start = line.at;
      int colon = -1;
      for (char c = line.peek(); c > ' ' && c != '#'; c = line.peek()) {
        colon = c == ':' ? line.at : colon;
        line.at++;
      }
      int index = colon < 0 ? -1 : Numbers.index(line.chars, start, colon);
      if (index >= 0) {
        ascending &= size == 0 || index > indices[size - 1];
        add(line, index, start, colon);
      } else {
        addOther(line, line.since(start));
      }
    }
    if (!ascending) {
      requireDistinct(line);
    }
    return true;
  }

  private void add(Lines line, int index, int start, int colon) {
    double value = Numbers.parse(line.chars, colon + 1, line.at, '.');
    if (!Double.isFinite(value) && !line.since(colon + 1).matches("(?i)nan|\\?")) {
      throw line.error(
          Words.quote(line.since(start))
              + " does not end in a finite number; write index:value with a decimal point");
    }
    if (index > Limits.FEATURES) {
      throw line.error(
          "index "
              + index
              + " is past the limit of "
              + Limits.FEATURES
              + " features; renumber them");
    }
    if (size == indices.length) {
      indices = Arrays.copyOf(indices, 2 * size);
      values = Arrays.copyOf(values, 2 * size);
    }
    indices[size] = index;
    values[size++] = value;
  }

  private void addOther(Lines line, String token) {
    if (token.startsWith("qid:")) {
      return;
    }
    // A name such as GO:0005634 is a label; -1:5 and 1.5:2 are mistakes.
    if (size > 0 || token.matches("[-+.\\d]*+:.*")) {
      throw line.error(
          Words.quote(token)
              + " is not index:value with a whole index from 0 to "
              + Limits.FEATURES
              + "; labels come first");
    }
    for (String label : token.split(",", -1)) {
      if (!label.isEmpty()) {
        labels.add(Words.composed(label));
      }
    }
  }

  private void requireDistinct(Lines line) {
    int[] sorted = Arrays.copyOf(indices, size);
    Arrays.sort(sorted);
    for (int k = 1; k < size; k++) {
      if (sorted[k] == sorted[k - 1]) {
        throw line.error("index " + sorted[k] + " appears twice; keep one");
      }
    }
  }
}
