package org.latens.io.internal;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.BufferedWriter;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Writes UTF-8 CSV in which no text can run as a formula. Call {@link #flush} at the end; the
 * stream stays open.
 */
public final class CsvWriter implements Flushable {
  private final Writer out;
  private final char separator;
  private int cells;
  private boolean lineIsEmpty = true;

  public CsvWriter(OutputStream out) {
    this(out, ',');
  }

  public CsvWriter(OutputStream out, char separator) {
    this.out = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8), 1 << 16);
    this.separator = separator;
  }

  /** A whole row of texts. */
  public void row(List<String> texts) throws IOException {
    for (String text : texts) {
      text(text);
    }
    endRow();
  }

  public CsvWriter text(String text) throws IOException {
    String cell = FormulaGuard.protect(text);
    return cell(needsQuotes(cell) ? '"' + cell.replace("\"", "\"\"") + '"' : cell);
  }

  /** A number that reads back to the same bits; NaN is an empty cell. */
  public CsvWriter number(double value) throws IOException {
    return cell(Double.isNaN(value) ? "" : format(value));
  }

  public void endRow() throws IOException {
    // A lone empty cell would otherwise look like a blank line.
    out.write(lineIsEmpty ? "\"\"\n" : "\n");
    cells = 0;
    lineIsEmpty = true;
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  /** A whole number without a fraction; any other with the digits that identify it. */
  public static String format(double value) {
    boolean whole = value == Math.rint(value) && Math.abs(value) < 1e15;
    return whole ? Long.toString((long) value) : NumberOutput.toString(value, true);
  }

  private CsvWriter cell(String cell) throws IOException {
    if (cells++ > 0) {
      out.write(separator);
    }
    out.write(cell);
    lineIsEmpty = cells == 1 && cell.isEmpty();
    return this;
  }

  private boolean needsQuotes(String cell) {
    for (int k = 0; k < cell.length(); k++) {
      char c = cell.charAt(k);
      // A spreadsheet set to another separator would start a new cell, and perhaps a formula.
      boolean exposes =
          (c == ';' || c == ',')
              && k + 1 < cell.length()
              && FormulaGuard.isTrigger(cell.charAt(k + 1));
      if (c == separator || c == '"' || c < ' ' || exposes) {
        return true;
      }
    }
    return false;
  }
}
