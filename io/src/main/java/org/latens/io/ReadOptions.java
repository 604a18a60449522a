package org.latens.io;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.core.internal.Arguments;
import org.latens.io.internal.Settings;

/**
 * What a file cannot say about itself. Immutable. Most files need only {@link #defaults()}.
 * Messages name a setting in backticks: `topLabels` is {@link #withTopLabels}.
 */
public final class ReadOptions {
  /** How a MATLAB label matrix lies. */
  public enum LabelLayout {
    /** One row for each label, one column for each instance. */
    LABELS_IN_ROWS,
    /** One column for each label, one row for each instance. */
    LABELS_IN_COLUMNS
  }

  private final Settings settings;

  private ReadOptions(Settings settings) {
    this.settings = settings;
  }

  /** Everything is found from the file. */
  public static ReadOptions defaults() {
    return new ReadOptions(new Settings());
  }

  /** The 0/1 columns that hold the candidates, as names or patterns with * and ?. */
  public ReadOptions withLabelColumns(List<String> patterns) {
    return with(copy -> copy.labelColumns = List.copyOf(patterns));
  }

  /** The column of delimited tag names. */
  public ReadOptions withTagColumn(String name) {
    return with(copy -> copy.tagColumn = name);
  }

  /** What separates tags in a cell; by default ; or | or a comma. */
  public ReadOptions withTagSeparator(char separator) {
    return with(copy -> copy.tagSeparator = separator);
  }

  /** A Mulan XML file, or a table that holds the tags. */
  public ReadOptions withLabelFile(Path file) {
    return with(copy -> copy.labelFile = file);
  }

  /** Keeps only the most frequent labels, and the rows that have one. */
  public ReadOptions withTopLabels(int count) {
    return with(copy -> copy.topLabels = Arguments.atLeast("`topLabels`", count, 1));
  }

  /** The column of row ids; by default the one named id. */
  public ReadOptions withIdColumn(String name) {
    return with(copy -> copy.idColumn = name);
  }

  /** Columns of free text, as names or patterns. */
  public ReadOptions withTextColumns(List<String> patterns) {
    return with(copy -> copy.textColumns = List.copyOf(patterns));
  }

  /** Columns to read as categories even if they hold numbers. */
  public ReadOptions withCategoryColumns(List<String> patterns) {
    return with(copy -> copy.categoryColumns = List.copyOf(patterns));
  }

  /** Columns to leave out, as names or patterns. */
  public ReadOptions withExcluded(List<String> patterns) {
    return with(copy -> copy.excluded = List.copyOf(patterns));
  }

  /** Columns to use as they stand, although they look like ids, dates or codes. */
  public ReadOptions withKept(List<String> patterns) {
    return with(copy -> copy.kept = List.copyOf(patterns));
  }

  /** More spellings of a missing value, such as -99. */
  public ReadOptions withMissingValues(List<String> spellings) {
    return with(copy -> copy.missingValues = List.copyOf(spellings));
  }

  /** Whether the file has one variable to a row. */
  public ReadOptions withTransposed(boolean transposed) {
    return with(copy -> copy.transposed = transposed);
  }

  /** A workbook's sheet, or a zip archive's file, by name or number from 1. */
  public ReadOptions withSheet(String sheet) {
    return with(copy -> copy.sheet = sheet);
  }

  /** What separates cells; a space means any run of spaces. */
  public ReadOptions withSeparator(char separator) {
    if (separator == '"' || separator == '\n' || separator == '\r') {
      throw InputException.of("`separator` cannot be a quote or a line break");
    }
    return with(copy -> copy.separator = separator);
  }

  /** A point or a comma; by default the file's numbers decide. */
  public ReadOptions withDecimalMark(char mark) {
    if (mark != '.' && mark != ',') {
      throw InputException.of("`decimalMark` must be . or , but is %s", mark);
    }
    return with(copy -> copy.decimalMark = mark);
  }

  /** The encoding of a text file; by default it is detected. */
  public ReadOptions withEncoding(Charset encoding) {
    return with(copy -> copy.encoding = encoding);
  }

  /** The line with the column names, from 1, or 0 if there is none. */
  public ReadOptions withHeaderLine(int line) {
    return with(copy -> copy.headerLine = Arguments.atLeast("`headerLine`", line, 0));
  }

  /** The MATLAB variable with the features; by default data. */
  public ReadOptions withFeatureVariable(String name) {
    return with(copy -> copy.featureVariable = name);
  }

  /** The MATLAB variable with the candidates. */
  public ReadOptions withCandidateVariable(String name) {
    return with(copy -> copy.candidateVariable = name);
  }

  /** The MATLAB variable with the true labels; by default target. */
  public ReadOptions withTruthVariable(String name) {
    return with(copy -> copy.truthVariable = name);
  }

  /** Settles a label matrix whose shape does not. */
  public ReadOptions withLabelLayout(LabelLayout layout) {
    return with(copy -> copy.labelsInRows = layout == LabelLayout.LABELS_IN_ROWS);
  }

  /**
   * The data or the label file has a line for each rating, and this column says whose it is. See
   * {@link LabelFile#ratings}.
   */
  public ReadOptions withAnnotatorColumn(String name) {
    return with(copy -> copy.annotatorColumn = name);
  }

  /**
   * The data or the label file has a column of tags for each annotator; these are their names or
   * patterns. An empty cell is no rating. See {@link LabelFile#ratings}.
   */
  public ReadOptions withAnnotatorColumns(List<String> patterns) {
    return with(copy -> copy.annotatorColumns = List.copyOf(patterns));
  }

  /** The column that says which rows belong together, such as a patient's. It is no feature. */
  public ReadOptions withGroupColumn(String name) {
    return with(copy -> copy.groupColumn = name);
  }

  /** The column that says which rows are for training. See {@link LabelFile#trainingRows}. */
  public ReadOptions withSplitColumn(String name) {
    return with(copy -> copy.splitColumn = name);
  }

  /** A .npy file with a vector for each row: the features embedding[1], embedding[2] and so on. */
  public ReadOptions withEmbeddings(Path file) {
    return with(copy -> copy.embeddings = file);
  }

  /** The column of pictures: paths relative to the table, or bytes in a Parquet file. */
  public ReadOptions withImageColumn(String name) {
    return with(copy -> copy.imageColumn = name);
  }

  /** The column of sounds, as paths or bytes. They are no features. */
  public ReadOptions withAudioColumn(String name) {
    return with(copy -> copy.audioColumn = name);
  }

  /** Whether a table may hold nothing but ids and tags. */
  public ReadOptions withFeaturesOptional(boolean optional) {
    return with(copy -> copy.featuresOptional = optional);
  }

  /** The settings that later files with the same columns will need too, for a model to keep. */
  Map<String, List<String>> reading() {
    Map<String, List<String>> kept = new TreeMap<>();
    kept.put("missingValues", settings.missingValues);
    kept.put("decimalMark", texts(settings.decimalMark));
    kept.put("idColumn", texts(settings.idColumn));
    kept.put("featureVariable", texts(settings.featureVariable));
    kept.values().removeIf(List::isEmpty);
    return Collections.unmodifiableMap(kept);
  }

  /**
   * Reads as a model's training file was read, which {@link LabelFile#reading} recorded. Its
   * missing values are added to those that are set; the rest applies where no setting is given and
   * the file allows it.
   */
  public ReadOptions withReading(Map<String, List<String>> reading) {
    Function<String, List<String>> values = name -> reading.getOrDefault(name, List.of());
    Settings training = new Settings();
    training.missingValues = List.copyOf(values.apply("missingValues"));
    values
        .apply("decimalMark")
        .forEach(mark -> training.decimalMark = mark.equals(",") ? ',' : '.');
    values.apply("idColumn").forEach(name -> training.idColumn = name);
    values.apply("featureVariable").forEach(name -> training.featureVariable = name);
    return with(copy -> copy.training = training);
  }

  /** With the missing values of a model's training file among its own. */
  Settings settings() {
    Settings all = settings.copy();
    if (all.training != null) {
      all.missingValues =
          Stream.concat(all.missingValues.stream(), all.training.missingValues.stream()).toList();
    }
    return all;
  }

  private static List<String> texts(@Nullable Object value) {
    return Stream.ofNullable(value).map(String::valueOf).toList();
  }

  private ReadOptions with(Consumer<Settings> change) {
    Settings copy = settings.copy();
    change.accept(copy);
    return new ReadOptions(copy);
  }
}
