package org.latens.io.internal.table;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamReader;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.core.internal.Memory;
import org.latens.io.internal.Archive;
import org.latens.io.internal.Budget;
import org.latens.io.internal.CsvWriter;
import org.latens.io.internal.FormulaGuard;
import org.latens.io.internal.Numbers;
import org.latens.io.internal.Settings;
import org.latens.io.internal.Source;
import org.latens.io.internal.Words;
import org.latens.io.internal.Xml;

/** One sheet of an xlsx workbook, as the rows of text that saving it as CSV would give. */
final class Workbook {
  private static final Pattern ADDRESS = Pattern.compile("\\$?[A-Z]{1,3}\\$?\\d{1,7}");
  private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|\\[[^\\]]*]|\\\\.");
  private static final Pattern DATE_FORMAT = Pattern.compile("(?i)[ymdhs]");

  private static final Pattern THREE_DECIMALS = Pattern.compile("-?[1-9]\\d{0,2}\\.\\d{3}");

  /** The 31st of December 9999. */
  private static final double LAST_DAY = 2_958_465;

  private final Source source;

  /** Whether some text cell holds a number with a comma, which casts doubt on what 1.234 means. */
  private boolean hasTextCommas;

  private Workbook(Source source) {
    this.source = source;
  }

  static boolean isOne(Source source) throws IOException {
    return !source.isPacked() && Archive.isZip(source.start(4));
  }

  static Rows read(Source source) throws IOException {
    Workbook workbook = new Workbook(source);
    workbook.checkLimits();
    List<Cells> rows;
    try (var book = new ReadableWorkbook(source.path().toFile(), new ReadingOptions(true, true))) {
      rows = workbook.chosenSheet(book);
    } catch (InputException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new InputException(
          source.name()
              + ": this is not an .xlsx workbook, or it is damaged; save it again as .xlsx or .csv",
          e);
    }
    int width = rows.stream().mapToInt(Cells::size).max().orElse(0);
    return action -> {
      Cells row = new Cells();
      for (int k = 0; k < rows.size(); k++) {
        if (k > 0 && rows.get(k).line > rows.get(k - 1).line + 1) {
          row.clear(rows.get(k).line - 1);
          if (!action.test(row)) {
            return;
          }
        }
        row.set(rows.get(k));
        row.share = (k + 1.0) / rows.size();
        while (row.size() < width) {
          row.endCell();
        }
        if (!action.test(row)) {
          return;
        }
      }
    };
  }

  /** The library trusts sizes and addresses, so every part is checked before it sees any. */
  private void checkLimits() throws IOException {
    List<? extends ZipEntry> parts;
    try (ZipFile zip = Archive.openZip(source.path())) {
      parts = zip.stream().toList();
    }
    if (parts.stream().mapToDouble(part -> (double) part.getSize()).sum()
        > (double) Archive.mostBytes(source.size())) {
      throw Archive.expandsTooFar(source);
    }
    for (ZipEntry part : parts) {
      String name = part.getName().toLowerCase(Locale.ROOT);
      if (name.contains("sharedstrings")) {
        Memory.require("reading " + source.name(), 2.0 * (double) part.getSize());
      }
      Source entry = source.with(new Settings()).entry(part.getName());
      if (isXml(entry)) {
        Xml.forEachElement(entry, (element, depth) -> checkAddress(element));
      } else {
        try (InputStream in = entry.open()) {
          in.transferTo(OutputStream.nullOutputStream());
        }
      }
    }
  }

  /** By content, since a sheet can have any name. */
  private static boolean isXml(Source entry) throws IOException {
    String start = new String(entry.start(1024), StandardCharsets.ISO_8859_1);
    return !entry.extension().equals("vml")
        && start.matches("(?s)[\\s\\x00\\xbb\\xbf\\xef\\xfe\\xff]*+<.*");
  }

  private void checkAddress(XMLStreamReader element) {
    String address =
        element.getLocalName().equals("c") ? element.getAttributeValue(null, "r") : null;
    if (address != null && !ADDRESS.matcher(address).matches()) {
      throw source.error(
          "the cell " + Words.quote(address) + " lies outside any sheet; save the workbook again");
    }
  }

  private List<Cells> chosenSheet(ReadableWorkbook book) throws IOException {
    var sheets = book.getSheets().toList();
    List<String> names = sheets.stream().map(sheet -> sheet.getName()).toList();
    String chosen = source.settings().sheet;
    if (chosen != null) {
      int index =
          names.stream()
              .map(name -> name.toLowerCase(Locale.ROOT))
              .toList()
              .indexOf(chosen.toLowerCase(Locale.ROOT));
      index = index < 0 ? Numbers.index(chosen) - 1 : index;
      if (index < 0 || index >= sheets.size()) {
        throw source.error(
            "there is no sheet " + Words.quote(chosen) + "; the sheets are " + Words.quote(names));
      }
      return rows(sheets.get(index));
    }
    List<Cells> fallback = List.of();
    for (var sheet : sheets) {
      List<Cells> rows = sheet.getVisibility() == SheetVisibility.VISIBLE ? rows(sheet) : List.of();
      // A cover sheet of notes has no two rows with several cells.
      if (rows.stream().filter(row -> row.filled() > 1).limit(2).count() == 2) {
        if (sheets.size() > 1) {
          source.notice(
              "read sheet %s of %s (`sheet` names another)"
                  .formatted(Words.quote(sheet.getName()), Words.quote(names)));
        }
        return rows;
      }
      fallback = fallback.isEmpty() ? rows : fallback;
    }
    return fallback;
  }

  private List<Cells> rows(org.dhatim.fastexcel.reader.Sheet sheet) throws IOException {
    hasTextCommas = false;
    List<Cells> rows = rows(sheet.openStream(), false);
    return hasTextCommas ? rows(sheet.openStream(), true) : rows;
  }

  /** If {@code padded}, the true number 1.234 becomes 1.2340, which cannot be read as thousands. */
  private List<Cells> rows(Stream<Row> stream, boolean padded) {
    List<Cells> rows = new ArrayList<>();
    Cells cells = new Cells();
    long bytes = 0;
    try (stream) {
      for (Iterator<Row> each = stream.iterator(); each.hasNext(); ) {
        Row row = each.next();
        cells.clear(Math.max(row.getRowNum(), cells.line + 1));
        for (int column = 0; column < row.getCellCount(); column++) {
          Cell cell = row.getCell(column);
          String text = text(cell);
          if (cell != null && cell.getValue() instanceof Number) {
            text += padded && THREE_DECIMALS.matcher(text).matches() ? "0" : "";
          } else if (!hasTextCommas && text.contains(",")) {
            hasTextCommas = !Double.isNaN(Spellings.anyNumber(text.strip()));
          }
          if (!text.isBlank()) {
            while (cells.size() < column) {
              cells.endCell();
            }
            cells.add(text);
          }
        }
        if (cells.length() > 0) {
          rows.add(cells.copy());
          bytes += cells.bytes();
          Budget.check(source, rows.size(), bytes, 1);
        }
      }
    }
    return rows;
  }

  /** A formula gives the value that was saved with it. */
  private static String text(@Nullable Cell cell) {
    Object value = cell == null ? null : cell.getValue();
    if (cell == null || value == null) {
      return cell != null && cell.getType() == CellType.ERROR ? "#N/A" : "";
    }
    if (value instanceof Number number) {
      double size = number.doubleValue();
      if (isDate(cell) && size >= 0 && size <= LAST_DAY) {
        LocalDateTime time = cell.asDate();
        return time.toLocalTime().equals(LocalTime.MIDNIGHT)
            ? time.toLocalDate().toString()
            : time.toString();
      }
      return Math.abs(size) >= 1e15 ? cell.getRawValue() : CsvWriter.format(size);
    }
    if (value instanceof Boolean yes) {
      return yes ? "TRUE" : "FALSE";
    }
    // A guarded CSV that went through a spreadsheet keeps its apostrophes, and they come off later.
    String text = value.toString();
    return text.startsWith("'") ? text : FormulaGuard.protect(text);
  }

  private static boolean isDate(Cell cell) {
    Integer id = cell.getDataFormatId();
    if (id != null && ((id >= 14 && id <= 22) || (id >= 45 && id <= 47))) {
      return true;
    }
    String format = cell.getDataFormatString();
    return format != null
        && format.length() < 256
        && !format.equalsIgnoreCase("General")
        && DATE_FORMAT.matcher(LITERALS.matcher(format).replaceAll("")).find();
  }
}
