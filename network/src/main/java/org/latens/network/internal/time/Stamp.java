package org.latens.network.internal.time;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A date, a time of day or both, as one cell spells it. Which number is the month is for the whole
 * column to settle.
 *
 * @param fields the date's runs of digits; empty if there is only a time of day
 * @param month from 1, if it was named, and otherwise 0
 * @param seconds since midnight; NaN if there is only a date
 * @param offset the zone's seconds ahead of UTC
 */
record Stamp(List<String> fields, int month, boolean dotted, double seconds, int offset) {
  /** The order of a date's three numbers. */
  enum Order {
    DAY_FIRST,
    MONTH_FIRST,
    YEAR_FIRST
  }

  private static final Pattern CLOCK =
      Pattern.compile(
          "(?<!\\d)(\\d{1,2})[:h](\\d{2})(?::(\\d{2}(?:[.,]\\d+)?))?(?!:?\\d)\\s*(?:([ap])\\.?m\\b\\.?)?"
              + "\\s*(?:z\\b|utc|uhr|(?!oct|sat|sept)[a-z]{2,3}t\\b)?"
              + "\\s*(?:([+-])(\\d{1,2}):?(\\d{2})?(?![\\d-]))?");
  private static final Pattern WHOLE_HOUR =
      Pattern.compile("(?<![\\d:.])(\\d{1,2})\\s*([ap]\\.?m\\b)");
  private static final Pattern DOTTED_CLOCK =
      Pattern.compile("(\\d{2},? +\\d{1,2})\\.(\\d{2})(?:\\.(\\d{2}))?(\\s*[ap]m)?$");
  private static final Pattern PACKED =
      Pattern.compile("^(\\d{4})(\\d\\d)(\\d\\d)(?:[t_ ]?(\\d\\d)(\\d\\d)(\\d\\d)?z?$|(?= |$))");
  private static final Pattern TOKEN = Pattern.compile("\\d+|\\p{L}+");
  private static final Pattern FILLER =
      Pattern.compile("(mon|tue|wed|thu|fri|sat|sun).*|t|at|of|st|nd|rd|th");
  private static final List<String> MONTHS =
      List.of(
          "january february march april may june july august september october november december"
              .split(" ", -1));

  /** As in POSIX, 69 is 1969 and 68 is 2068. */
  private static final int FIRST_YEAR_OF_LAST_CENTURY = 69;

  static Optional<Stamp> of(String cell) {
    String text = withColons(cell.toLowerCase(Locale.ROOT).replaceAll("\\h", " ").strip());
    Matcher clock = CLOCK.matcher(text);
    double seconds = Double.NaN;
    int offset = 0;
    if (clock.find()) {
      int hours = Integer.parseInt(clock.group(1));
      int minutes = Integer.parseInt(clock.group(2));
      double rest = number(clock, 3);
      if (hours > (clock.group(4) == null ? 24 : 12) || minutes > 59 || rest >= 61) {
        return Optional.empty();
      }
      hours = clock.group(4) == null ? hours : hours % 12 + (clock.group(4).equals("p") ? 12 : 0);
      seconds = 3600 * hours + 60 * minutes + rest;
      offset = (int) (3600 * number(clock, 6) + 60 * number(clock, 7));
      offset = "-".equals(clock.group(5)) ? -offset : offset;
      text = text.substring(0, clock.start()) + " " + text.substring(clock.end());
    }
    List<String> fields = new ArrayList<>();
    int month = 0;
    for (String token : TOKEN.matcher(text).results().map(MatchResult::group).toList()) {
      if (token.matches("\\d{1,4}")) {
        fields.add(token);
      } else if (month == 0 && monthOf(token) > 0) {
        month = monthOf(token);
      } else if (!FILLER.matcher(token).matches()) {
        return Optional.empty();
      }
    }
    return fields.isEmpty() && (month > 0 || Double.isNaN(seconds))
        ? Optional.empty()
        : Optional.of(new Stamp(fields, month, text.matches("\\d+\\..*"), seconds, offset));
  }

  /** Spells 202003161430, 16.3.2020 14.30 and 2 pm with the usual separators. */
  private static String withColons(String text) {
    String unpacked =
        PACKED
            .matcher(text)
            .replaceFirst(
                m ->
                    "$1-$2-$3"
                        + (m.group(4) == null ? "" : " $4:$5")
                        + (m.group(6) == null ? "" : ":$6"));
    String undotted =
        DOTTED_CLOCK
            .matcher(unpacked)
            .replaceFirst(m -> m.group(3) == null ? "$1:$2$4" : "$1:$2:$3$4");
    return WHOLE_HOUR.matcher(undotted).replaceFirst("$1:00 $2");
  }

  private static double number(Matcher match, int group) {
    String digits = match.group(group);
    return digits == null ? 0 : Double.parseDouble(digits.replace(',', '.'));
  }

  private static int monthOf(String word) {
    for (int i = 0; i < MONTHS.size(); i++) {
      if (word.length() >= 3 && MONTHS.get(i).startsWith(word)) {
        return i + 1;
      }
    }
    return 0;
  }

  boolean hasDate() {
    return !fields.isEmpty();
  }

  /** Seconds since 1970, or since midnight without a date; NaN if that reading gives no date. */
  double instant(Order order) {
    double days = hasDate() ? days(order) : 0;
    return Times.DAY * days + (Double.isNaN(seconds) ? 0 : seconds) - offset;
  }

  private double days(Order order) {
    boolean yearLeads = fields.get(0).length() == 4;
    boolean yearEnds = fields.get(fields.size() - 1).length() == 4;
    int count = fields.size() + (month > 0 ? 1 : 0);
    if (count == 2 && (yearLeads || yearEnds)) {
      int year = yearLeads ? 0 : 1;
      return days(year, month > 0 ? month : field(1 - year), 1);
    }
    if (count != 3) {
      return Double.NaN;
    }
    if (month > 0) {
      return yearLeads ? days(0, month, field(1)) : days(1, month, field(0));
    }
    return switch (yearLeads ? Order.YEAR_FIRST : order) {
      case YEAR_FIRST -> yearEnds ? Double.NaN : days(0, field(1), field(2));
      case DAY_FIRST -> days(2, field(1), field(0));
      case MONTH_FIRST -> dotted ? Double.NaN : days(2, field(0), field(1));
    };
  }

  private double days(int yearField, int ofYear, int day) {
    int year = field(yearField);
    int digits = fields.get(yearField).length();
    int century = digits == 4 ? 0 : year < FIRST_YEAR_OF_LAST_CENTURY ? 2000 : 1900;
    try {
      return digits % 2 == 1
          ? Double.NaN
          : (double) LocalDate.of(century + year, ofYear, day).toEpochDay();
    } catch (DateTimeException noSuchDate) {
      return Double.NaN;
    }
  }

  private int field(int index) {
    return Integer.parseInt(fields.get(index));
  }
}
