package org.latens.io.internal;

import com.fasterxml.jackson.core.io.NumberOutput;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes UTF-8 CSV in which no text can run as a formula. Call {@link #flush} at the end; the
 * stream stays open.
 */
public final class CsvWriter implements Flushable {
  private final de.siegmar.fastcsv.writer.CsvWriter out;
  private final List<String> cells = new ArrayList<>();

  public CsvWriter(OutputStream out) {
    this(out, ',');
  }

  public CsvWriter(OutputStream out, char separator) {
    this.out =
        de.siegmar.fastcsv.writer.CsvWriter.builder()
            .fieldSeparator(separator)
            .lineDelimiter(LineDelimiter.LF)
            .commentCharacter('\0')
            .quoteStrategy(new Quotes())
            .build(out);
  }

  /** A whole row of texts. */
  public void row(List<String> texts) throws IOException {
    texts.forEach(this::text);
    endRow();
  }

  public CsvWriter text(String text) {
    cells.add(FormulaGuard.protect(text));
    return this;
  }

  /** A number that reads back to the same bits; NaN is an empty cell. */
  public CsvWriter number(double value) {
    cells.add(Double.isNaN(value) ? "" : format(value));
    return this;
  }

  public void endRow() throws IOException {
    try {
      out.writeRecord(cells);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    cells.clear();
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

  private final class Quotes implements QuoteStrategy {
    /** A lone empty cell would look like a blank line. */
    @Override
    public boolean quoteEmpty(int line, int column) {
      return cells.size() == 1;
    }

    @Override
    public boolean quoteValue(int line, int column, String cell) {
      return FormulaGuard.needsQuotes(cell);
    }
  }
}
