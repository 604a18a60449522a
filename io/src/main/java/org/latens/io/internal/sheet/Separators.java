package org.latens.io.internal.sheet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.latens.core.InputException;
import org.latens.core.Message;
import org.latens.io.internal.Settings;
import org.latens.io.internal.Source;
import org.latens.io.internal.TextInput;
import org.latens.io.internal.cells.Cells;
import org.latens.io.internal.cells.Spellings;

/** Finds the separator: the one that gives most rows the same width, then the most numbers. */
final class Separators {
  static final Pattern DECLARATION =
      Pattern.compile("(?i)\"?sep=(\\\\t|[^\"\\r\\n])\"?[,;\\t ]*+(?=[\\r\\n])");
  private static final Pattern ONE_COLUMN = Pattern.compile("(?i)tags?|labels?|text");

  /** Lines above the name of a lone column. */
  static final int MOST_TITLES = 3;

  private static final List<Character> USUAL = List.of('\t', ';', ',', '|');

  /**
   * How well a separator splits the first rows.
   *
   * @param rows how many have the usual width, less those that the separator misses altogether
   * @param numbers the share of their cells that are numbers
   * @param named whether the first of them could be a header
   */
  private record Trial(
      char separator, int width, double rows, int sampled, double numbers, boolean named) {
    /** A few titles with commas in them can outvote the true separator, but not its numbers. */
    boolean isPlainerThan(Trial other) {
      return named
          && rows >= other.rows - 3
          && width > other.width
          && numbers > other.numbers + 0.2;
    }
  }

  private static final Comparator<Trial> BETTER =
      Comparator.comparingDouble(Trial::rows).thenComparingDouble(Trial::numbers);

  private Separators() {}

  static char of(Source source) throws IOException {
    Character given = source.settings().separator;
    if (given != null) {
      return given;
    }
    String start = TextInput.start(source);
    Matcher declared = DECLARATION.matcher(start);
    if (declared.lookingAt()) {
      return declared.group(1).length() == 1 ? declared.group(1).charAt(0) : '\t';
    }
    List<Trial> trials = new ArrayList<>();
    for (char separator : USUAL) {
      if (start.indexOf(separator) >= 0) {
        trials.add(trial(source, separator));
      }
    }
    trials.removeIf(trial -> trial.width() == 1);
    trials.sort(BETTER.reversed());
    if (hasOneColumn(source, start)) {
      return DelimitedReader.NONE;
    }
    if (spacesWin(source, start, trials)) {
      return ' ';
    }
    for (Trial trial : trials) {
      if (trial.isPlainerThan(trials.get(0))) {
        return trial.separator();
      }
    }
    if (trials.size() > 1
        && BETTER.compare(trials.get(0), trials.get(1)) == 0
        && trials.get(0).separator() != '\t') {
      throw source.error(
          Message.of(
              "both %s and %s could separate the cells; say which with `separator`",
              describe(trials.get(0).separator()), describe(trials.get(1).separator())));
    }
    return trials.isEmpty() ? DelimitedReader.NONE : trials.get(0).separator();
  }

  static String describe(char separator) {
    return switch (separator) {
      case ',' -> "commas";
      case ';' -> "semicolons";
      case '\t' -> "tabs";
      case ' ' -> "spaces";
      case DelimitedReader.NONE -> "line breaks";
      default -> "\"" + separator + "\"";
    };
  }

  /** The commonest width above 1, the larger on a tie; 1 if there is none. */
  static int usualWidth(List<Cells> sample) {
    return sample.stream()
        .filter(row -> row.size() > 1)
        .collect(Collectors.groupingBy(Cells::size, Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .map(Map.Entry::getKey)
        .orElse(1);
  }

  /** Whether a text is the name of a column that is looked for. */
  static boolean isSought(Source source, String text) {
    Settings settings = source.settings();
    return ONE_COLUMN.matcher(text).matches()
        || text.equalsIgnoreCase(settings.tagColumn)
        || Stream.of(settings.textColumns, settings.categoryColumns, settings.expected)
            .flatMap(List::stream)
            .anyMatch(text::equalsIgnoreCase);
  }

  /** A lone column of tags or texts is full of separators that are not the file's. */
  private static boolean hasOneColumn(Source source, String start) {
    List<String> lines =
        start.lines().filter(line -> !line.isBlank()).limit(MOST_TITLES + 2).toList();
    for (int k = 0; k < Math.min(lines.size(), MOST_TITLES + 1); k++) {
      String name = unquoted(lines.get(k));
      if (isSought(source, name)) {
        // As a title, the word would be followed by a header that names it again.
        return lines.stream()
            .skip(k + 1L)
            .limit(1)
            .flatMap(Separators::cells)
            .noneMatch(name::equalsIgnoreCase);
      }
      if (cells(lines.get(k)).anyMatch(cell -> isSought(source, cell))) {
        return false;
      }
    }
    return lines.isEmpty();
  }

  /** None, unless the line has a usual separator. */
  private static Stream<String> cells(String line) {
    String[] cells = line.split("[\\t;,|]", -1);
    return cells.length == 1 ? Stream.of() : Stream.of(cells).map(Separators::unquoted);
  }

  private static String unquoted(String cell) {
    return cell.strip().replaceFirst("^\"(.*)\"$", "$1");
  }

  /** Prose has spaces too, so they must do clearly better than any other separator. */
  private static boolean spacesWin(Source source, String start, List<Trial> others)
      throws IOException {
    if (start.indexOf(' ') < 0) {
      return false;
    }
    Trial spaces = trial(source, ' ');
    if (others.isEmpty()) {
      // Under a name of one word, texts may have equally many words by chance.
      boolean prose =
          spaces.numbers() == 0
              && start.strip().lines().limit(1).noneMatch(line -> line.contains(" "));
      return !prose && (spaces.rows() > 0.7 * spaces.sampled() || spaces.numbers() > 0.5);
    }
    Trial best = others.get(0);
    return (spaces.rows() >= best.rows() && spaces.numbers() > best.numbers() + 0.25)
        || (spaces.rows() > 2 * best.rows() && spaces.rows() > 0.7 * spaces.sampled());
  }

  private static Trial trial(Source source, char separator) throws IOException {
    List<Cells> sample = new ArrayList<>();
    try {
      DelimitedReader.rows(source, separator, notice -> {}).sampleInto(sample);
    } catch (InputException e) {
      // The rows before the fault are the evidence. If this separator wins, the fault comes again.
    }
    int width = usualWidth(sample);
    List<Cells> fitting = sample.stream().filter(row -> width > 1 && row.size() == width).toList();
    long numbers = 0;
    long filled = 0;
    for (Cells row : fitting) {
      for (int cell = 0; cell < Math.min(width, 100); cell++) {
        numbers += Spellings.isPlainNumber(row, cell) ? 1 : 0;
        filled += row.isEmpty(cell) ? 0 : 1;
      }
    }
    boolean named =
        sample.stream()
            .filter(row -> row.size() >= Math.max(2, width - 1))
            .limit(1)
            .anyMatch(
                row ->
                    IntStream.range(0, row.size())
                        .noneMatch(cell -> Spellings.isPlainNumber(row, cell)));
    double share = (double) numbers / (double) Math.max(filled, 1);
    return new Trial(separator, width, agreement(sample, width), sample.size(), share, named);
  }

  private static double agreement(List<Cells> sample, int width) {
    double rows = 0;
    for (Cells row : sample) {
      if (row.size() == 1) {
        rows -= rows > 0 ? 0.5 : 0;
      } else if (Math.abs(row.size() - width) <= 1) {
        rows += row.size() == width ? 1 : 0.5;
      }
    }
    return rows;
  }
}
