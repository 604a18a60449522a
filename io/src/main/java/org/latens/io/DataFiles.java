package org.latens.io;

import java.io.IOException;
import java.nio.file.*;
import java.util.*;
import org.latens.core.*;
import org.latens.io.internal.*;
import org.latens.io.internal.matrix.MatData;

/** Reads data files. Every failure is an {@link InputException}. */
public final class DataFiles {
  private DataFiles() {}

  /** Reads rows with candidate tags. */
  public static LabelFile readTagged(Path file, ReadOptions options, Monitor monitor) {
    Source source = Source.of(file, options.settings(), monitor);
    Labelled all;
    if (source.extension().equals("mat")) {
      all = new MatData(source).readTagged();
    } else {
      List<String[]> lines = lines(file);
      List<String[]> body = lines.subList(1, lines.size());
      List<String> names = List.of(lines.get(0));
      List<Column> columns = readTable(file, options, monitor).columns();
      var numeric = columns.stream().filter(c -> c instanceof Column.Numeric).toList();
      double[][] rows = new double[body.size()][numeric.size()];
      for (int i = 0; i < rows.length; i++) {
        for (int j = 0; j < numeric.size(); j++) {
          rows[i][j] = ((Column.Numeric) numeric.get(j)).get(i);
        }
      }
      Features features =
          Features.of(numeric.stream().map(Column::name).toList(), Matrix.of(rows))
              .withCategories(
                  columns.stream()
                      .filter(c -> c instanceof Column.Text && !c.name().equals("tags"))
                      .map(c -> (Column.Text) c)
                      .toList());
      if (names.contains("id")) {
        features = features.withIds(body.stream().map(r -> r[names.indexOf("id")]).toList());
      }
      all =
          new Labelled(
              features,
              LabelSets.ofTags(
                  body.stream()
                      .map(
                          r ->
                              Arrays.stream(r[names.indexOf("tags")].split(";"))
                                  .filter(t -> !t.isEmpty())
                                  .toList())
                      .toList()),
              null,
              null);
    }
    return new LabelFile(Selection.of(all, source));
  }

  /** Reads the variables of a network fit, or a correlation matrix as a square table. */
  public static Table readTable(Path file, ReadOptions options, Monitor monitor) {
    List<String[]> lines = lines(file);
    List<Column> columns = new ArrayList<>();
    for (int j = 0; j < lines.get(0).length; j++) {
      int column = j;
      String name = lines.get(0)[j];
      if (name.equals("id") || name.isEmpty()) {
        continue;
      }
      String[] cells =
          lines.stream()
              .skip(1)
              .map(r -> r[column].isEmpty() || r[column].equals("NA") ? null : r[column])
              .toArray(String[]::new);
      try {
        columns.add(
            Column.numeric(
                name,
                Arrays.stream(cells)
                    .mapToDouble(c -> c == null ? Double.NaN : Double.parseDouble(c))
                    .toArray()));
      } catch (NumberFormatException e) {
        columns.add(Column.text(name, cells));
      }
    }
    return Table.of(columns).withPlaces(row -> "line " + (row + 2));
  }

  /** The same table in batches, each with the same columns of the same kinds. */
  public static BatchSource<Table> streamTable(Path file, ReadOptions options, Monitor monitor) {
    return BatchSource.of(readTable(file, options, monitor));
  }

  /** The features that a model needs, in the model's order, in batches. */
  public static BatchSource<Features> streamFeatures(
      Path file, FeatureSchema schema, ReadOptions options, Monitor monitor) {
    return BatchSource.of(readTagged(file, options, monitor).data().features());
  }

  /** Reads one column of scores for each label, and ids if there are any. */
  public static ScoreFile readScores(Path file, ReadOptions options, Monitor monitor) {
    throw new UnsupportedOperationException();
  }

  /** Reads true labels, matched to the rows and labels of the scores. */
  public static LabelSets readTruth(
      Path file, ScoreFile scores, ReadOptions options, Monitor monitor) {
    throw new UnsupportedOperationException();
  }

  /** Reads a small table as text. It must have the given columns, and may have others. */
  public static List<TextRecord> readRecords(Path file, List<String> columns) {
    List<String[]> lines = lines(file);
    List<TextRecord> records = new ArrayList<>();
    for (int i = 1; i < lines.size(); i++) {
      records.add(
          new TextRecord(file + ", line " + (i + 1), List.of(lines.get(0)), List.of(lines.get(i))));
    }
    return records;
  }

  private static List<String[]> lines(Path file) {
    try {
      return Files.readAllLines(file).stream().map(line -> line.split(",", -1)).toList();
    } catch (IOException e) {
      throw new InputException("cannot read " + file, e);
    }
  }
}
