package org.latens.io.internal.typing;

import org.jspecify.annotations.Nullable;
import org.latens.core.Message;
import org.latens.io.internal.Words;
import org.latens.io.internal.cells.Cells;
import org.latens.io.internal.cells.Spellings;
import org.latens.io.internal.sheet.Sheet;

/** Reads one column's cells as numbers, categories or free text. */
public record Field(Sheet sheet, int column, Kind kind, char mark, MissingCodes codes) {
  public enum Kind {
    NUMBER,
    CATEGORY,
    TEXT
  }

  public String name() {
    return sheet.names().get(column);
  }

  /** The cell's number; NaN if it is missing. */
  public double number(Cells row) {
    double value = row.number(column, mark);
    if (Double.isFinite(value)) {
      return codes.contains(value) ? Double.NaN : value;
    }
    return row.isEmpty(column) ? Double.NaN : spelt(row);
  }

  /** The cell's text; null if it is missing. */
  public @Nullable String text(Cells row) {
    String text = row.text(column);
    boolean verbatim = kind == Kind.TEXT || row.kind(column) == Cells.Kind.STRING;
    boolean missing = verbatim ? text.isEmpty() : Spellings.isMissing(text);
    return missing || codes.contains(text) ? null : text;
  }

  private double spelt(Cells row) {
    String text = row.text(column);
    if (codes.contains(text) || Spellings.isMissingAmongNumbers(text)) {
      return Double.NaN;
    }
    double value = Spellings.yesOrNo(text);
    value = Double.isNaN(value) ? Spellings.number(text, mark) : value;
    if (Double.isFinite(value)) {
      return value;
    }
    String cause =
        Double.isInfinite(value) || Spellings.isInfinite(text)
            ? " is infinite"
            : " is not a number";
    if (Double.isFinite(Spellings.anyNumber(text))) {
      cause += " with a decimal " + (mark == '.' ? "point" : "comma");
    }
    throw sheet.error(
        row.line,
        column,
        Message.of(
            "%s%s; correct it, or pass `missingValues` %s",
            Words.quote(text), cause, Words.quote(text)));
  }
}
