package org.latens.io.internal.sheet;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.latens.io.internal.CsvWriter;
import org.latens.io.internal.cells.Cells;

/** A spreadsheet's format for a number, as far as it changes what the number means. */
final class CellFormat {
  /** Quoted and escaped text, padding such as _D, and colours, locales and conditions. */
  private static final Pattern LITERALS =
      Pattern.compile("\"[^\"]*\"|[\\\\_*].|(?i:\\[(?![hms]+])[^\\]]*]|general)");

  private static final Pattern CURRENCY = Pattern.compile("(?<!\\[)\\p{Sc}");
  private static final int SECONDS_A_DAY = 86_400;

  /** The 31st of December 9999. */
  private static final double LAST_DAY = 2_958_465;

  static final CellFormat GENERAL = new CellFormat("");

  private final boolean elapsed;
  private final boolean date;
  private final boolean percent;
  private final String currency;
  private final int digits;
  private final int decimals;

  CellFormat(String code) {
    String first = code.length() > 255 ? "" : code.replaceFirst(";.*", "");
    String bare = LITERALS.matcher(first).replaceAll("").strip();
    Matcher symbol = CURRENCY.matcher(first);
    this.elapsed = bare.contains("[");
    this.date = bare.matches("(?is).*[ymdhs].*");
    this.percent = bare.contains("%");
    this.currency = symbol.find() ? symbol.group() : "";
    this.digits = bare.matches("0+") ? bare.length() : 1;
    this.decimals = bare.replaceFirst("^[^.]*\\.?", "").replaceAll("[^0]", "").length();
  }

  /** The formats that a workbook names by number alone, those of East Asia included. */
  static CellFormat builtIn(int id) {
    boolean date =
        (id >= 14 && id <= 22)
            || (id >= 27 && id <= 36)
            || (id >= 50 && id <= 58)
            || (id >= 71 && id <= 81);
    return switch (id) {
      case 9 -> new CellFormat("0%");
      case 10 -> new CellFormat("0.00%");
      case 45, 47 -> new CellFormat("mm:ss");
      case 46 -> new CellFormat("[h]:mm:ss");
      default -> date ? new CellFormat("d") : GENERAL;
    };
  }

  /** Adds the number as the sheet shows it, but with every digit, and dates in ISO's form. */
  void add(String stored, LocalDate epoch, Cells row) {
    double value = Double.parseDouble(stored);
    boolean whole = value == Math.rint(value);
    if (!(Math.abs(value) < 1e15)) {
      row.add(stored, Cells.Kind.NUMBER);
    } else if (date && value >= 0 && value <= LAST_DAY) {
      row.add(time(value, epoch));
    } else if (digits > 1 && whole && value >= 0) {
      row.add(String.format(Locale.ROOT, "%0" + digits + "d", (long) value));
    } else if ((percent || !currency.isEmpty()) && (value == 0 || Math.abs(value) > 1e-9)) {
      BigDecimal size =
          new BigDecimal(CsvWriter.format(Math.abs(value))).movePointRight(percent ? 2 : 0);
      String text = size.setScale(Math.max(decimals, size.scale())).toPlainString();
      row.add((value < 0 ? "-" : "") + (percent ? text + "%" : currency + text), Cells.Kind.NUMBER);
    } else {
      row.add(CsvWriter.format(value), Cells.Kind.NUMBER);
    }
  }

  private String time(double days, LocalDate epoch) {
    if (elapsed) {
      long seconds = Math.round(days * SECONDS_A_DAY);
      return String.format(
          Locale.ROOT, "%02d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    // Excel counts a 29th of February 1900.
    LocalDate start = epoch.getYear() < 1900 && days < 61 ? epoch.plusDays(1) : epoch;
    LocalDateTime time =
        start.atStartOfDay().plus(Duration.ofMillis(Math.round(days * SECONDS_A_DAY * 1000)));
    if (days < 1) {
      return time.toLocalTime().toString();
    }
    return time.toLocalTime().equals(LocalTime.MIDNIGHT)
        ? time.toLocalDate().toString()
        : time.toString();
  }
}
