package org.latens.io.internal.typing;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.latens.io.internal.ColumnNames;
import org.latens.io.internal.cells.Headings;
import org.latens.io.internal.typing.Profile.Sort;

/** Tells ids, dates and other columns that are not measurements from their names and values. */
final class ColumnHints {
  private static final Pattern TIME =
      Pattern.compile(
          "(?s)(?i:(.*[^a-z])?(date|datetime|timestamp|datum)([^a-z].*)?|time|day|when|created|updated|modified|dob|.*_at)|.*[a-z](Date|At)");
  private static final Pattern TRUTH =
      Pattern.compile("(?i)(true|gold)[-_. ]?(tags|labels)|(ground[-_. ]?)?truth");

  /** Fewer rows than this can count upwards, or differ from one another, by chance. */
  private static final int ENOUGH_ROWS = 20;

  private ColumnHints() {}

  /** What a column looks like if it should be left out, or null. */
  static @Nullable String suspicion(String name, Profile profile, boolean numeric) {
    if (holdsDates(name, profile, numeric)) {
      return "dates or times";
    }
    if (!numeric && TRUTH.matcher(name).matches()) {
      return "true labels";
    }
    if (numeric ? numbersIdentify(name, profile.numbers) : textsIdentify(name, profile)) {
      return profile.isProse() && !numeric ? "free text" : "ids";
    }
    return null;
  }

  static boolean isMostlyDates(Profile profile) {
    return 2 * profile.count(Sort.DATE) > profile.values();
  }

  private static boolean holdsDates(String name, Profile profile, boolean numeric) {
    if (!numeric) {
      return isMostlyDates(profile);
    }
    NumberProfile numbers = profile.numbers;
    if (TIME.matcher(name).matches()) {
      // A spreadsheet's day numbers from 1954 to 2064, dates such as 20240131, or Unix time.
      return numbers.within(20_000, 60_000) || numbers.within(19_000_000, Double.MAX_VALUE);
    }
    // Without a name to go by: the same from about 2000 to 2040, and in order.
    boolean recent =
        numbers.within(36_526, 51_136)
            || numbers.within(20_000_101, 20_401_231)
            || numbers.within(9.5e8, 2.2e9)
            || numbers.within(9.5e11, 2.2e12);
    return recent && numbers.whole && numbers.ascending && numbers.count >= 6;
  }

  private static boolean numbersIdentify(String name, NumberProfile numbers) {
    if (!numbers.whole || numbers.count == 0) {
      return false;
    }
    // X is what R calls the row numbers of a file that it has read back.
    if (numbers.isCounter()
        && (numbers.count >= ENOUGH_ROWS || (name.equals("X") && numbers.min == 1))) {
      return true;
    }
    if (ColumnNames.isId(name)) {
      // Votes of a senator from Idaho, SMITH_R_ID, are not ids.
      return !numbers.repeats
          || numbers.distinct() > NumberProfile.FEW
          || (name.equalsIgnoreCase("id") && numbers.min > 0);
    }
    boolean many = numbers.count >= ENOUGH_ROWS;
    return Headings.mayIdentify(name)
        && !numbers.repeats
        && (name.matches("(?i)x|v1") ? many && numbers.ascending : many || numbers.ascending);
  }

  private static boolean textsIdentify(String name, Profile profile) {
    long values = profile.values();
    if (profile.count(Sort.TEXT) < profile.numbers.count) {
      // Codes such as 007.
      return numbersIdentify(name, profile.numbers);
    }
    double novelty = profile.novelty();
    return (novelty == 1
            && values >= (Headings.mayIdentify(name) || profile.isProse() ? 2 : 5)
            && 2 * profile.count(Sort.TEXT) > values)
        || (novelty > 0.5
            && profile.count(Sort.TEXT) >= ENOUGH_ROWS
            && profile.words(Sort.TEXT).size() > NumberProfile.FEW)
        || (ColumnNames.isId(name) && profile.words(Sort.TEXT).size() > NumberProfile.FEW);
  }
}
