package org.latens.cli;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.io.ReadOptions;
import picocli.CommandLine.Option;

/** Options for reading any table. */
final class TableOptions {
  @Option(
      names = "--id",
      paramLabel = "COLUMN",
      description = "Row ids (default: a column named id, else row numbers from 1).")
  private @Nullable String id;

  @Option(
      names = "--exclude",
      paramLabel = "COLUMNS",
      split = ",",
      hideParamSyntax = true,
      description =
          "Columns to leave out: names or patterns such as 'note_*', separated by commas.")
  private List<String> excluded = new ArrayList<>();

  @Option(
      names = "--keep",
      paramLabel = "COLUMNS",
      split = ",",
      hideParamSyntax = true,
      description = "Columns to use although they look like ids or dates.")
  private List<String> kept = new ArrayList<>();

  @Option(
      names = "--categories",
      paramLabel = "COLUMNS",
      split = ",",
      hideParamSyntax = true,
      description = "Columns whose numbers stand for categories.")
  private List<String> categories = new ArrayList<>();

  @Option(
      names = "--missing",
      paramLabel = "VALUES",
      split = ",",
      hideParamSyntax = true,
      description = "More spellings of a missing value, such as --missing=-99.")
  private List<String> missing = new ArrayList<>();

  @Option(
      names = "--sheet",
      paramLabel = "NAME",
      description = "A workbook's sheet or an archive's file, by name or number.")
  private @Nullable String sheet;

  @Option(
      names = "--separator",
      paramLabel = "C",
      description = "What separates cells: a character, tab or space (default: detected).")
  private @Nullable String separator;

  @Option(
      names = "--decimal",
      paramLabel = "C",
      description = "The decimal mark, . or , (default: detected).")
  private @Nullable Character decimal;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The text encoding (default: detected).")
  private @Nullable Charset encoding;

  @Option(
      names = "--header-line",
      paramLabel = "N",
      description = "The line with the column names, or 0 for none (default: detected).")
  private @Nullable Integer headerLine;

  ReadOptions toReadOptions() {
    return toReadOptions(List.of());
  }

  ReadOptions toReadOptions(List<String> alsoKept) {
    ReadOptions options =
        ReadOptions.defaults()
            .withExcluded(excluded)
            .withKept(Stream.concat(kept.stream(), alsoKept.stream()).toList())
            .withCategoryColumns(categories)
            .withMissingValues(missing);
    options = id == null ? options : options.withIdColumn(id);
    options = sheet == null ? options : options.withSheet(sheet);
    options =
        separator == null ? options : options.withSeparator(character("--separator", separator));
    options = decimal == null ? options : options.withDecimalMark(decimal);
    options = encoding == null ? options : options.withEncoding(encoding);
    return headerLine == null ? options : options.withHeaderLine(headerLine);
  }

  static char character(String option, String text) {
    return switch (text) {
      case "tab", "\\t" -> '\t';
      case "space" -> ' ';
      default -> {
        if (text.length() != 1) {
          throw new InputException(
              option + " takes one character, tab or space, but was given \"" + text + "\"");
        }
        yield text.charAt(0);
      }
    };
  }
}
