package org.latens.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.Media;
import org.latens.core.Monitor;
import org.latens.core.TaggedData;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.Names;
import org.latens.io.internal.Labelled;
import org.latens.io.internal.Selection;
import org.latens.io.internal.write.TaggedCsv;
import org.latens.io.internal.write.TaggedFiles;

/** The tagged rows of a file. True labels, if it has them, stay apart from the data. Immutable. */
public final class LabelFile {
  /** The tags that one annotator gave one row. */
  public record Rating(String id, String annotator, List<String> tags) {}

  /** Whether a reviewer accepted a row's label. */
  public record Answer(String id, String label, boolean accepted) {}

  private static final int MOST_OTHER_COLUMNS = 20;
  private static final int MOST_SHARED_COLUMNS = 200;

  private final Selection selection;
  private final Labelled selected;
  private final Map<String, List<String>> reading;
  private final Labelled.@Nullable Rewriter table;
  private final @Nullable LabelStudio project;

  LabelFile(
      Selection selection,
      Map<String, List<String>> reading,
      Labelled.@Nullable Rewriter table,
      @Nullable LabelStudio project) {
    this.project = project;
    this.table = table;
    this.reading = reading;
    this.selection = selection;
    this.selected = selection.selected();
  }

  /** The features and candidate tags: all that a learner may see. */
  public TaggedData data() {
    TaggedData data = TaggedData.of(selected.features(), selected.candidates());
    Column.Text groups = selected.groups();
    return groups == null ? data : data.withGroups(groups);
  }

  /** The file's labels that {@link ReadOptions#withTopLabels} left out of {@link #data()}. */
  public Set<String> labelsSetAside() {
    Set<String> names = new HashSet<>(selection.all().candidates().names());
    selected.candidates().names().forEach(names::remove);
    return names;
  }

  /** The true labels, if the file holds them as well as candidates. They are for scoring only. */
  public Optional<LabelSets> truth() {
    return Optional.ofNullable(selected.truth());
  }

  /**
   * The ratings of the rows and labels of {@link #data()}, whose candidates are the tags that
   * anyone gave. Empty without {@link ReadOptions#withAnnotatorColumn} or {@link
   * ReadOptions#withAnnotatorColumns}, unless several people annotated a task in Label Studio.
   */
  public List<Rating> ratings() {
    Set<String> ids =
        selected.ratings().isEmpty() ? Set.of() : Set.copyOf(selected.features().ids());
    Set<String> labels = Set.copyOf(selected.candidates().names());
    return selected.ratings().stream()
        .filter(rating -> ids.contains(rating.id()))
        .map(
            rating ->
                new Rating(
                    rating.id(),
                    rating.annotator(),
                    rating.tags().stream().filter(labels::contains).toList()))
        .toList();
  }

  /** For each row of {@link #data()}, its value in {@link ReadOptions#withSplitColumn}'s column. */
  public Optional<Column.Text> split() {
    return Optional.ofNullable(selected.split());
  }

  /**
   * The rows of {@link #data()} whose {@link #split()} is train or training, in any case. Empty
   * without a split.
   *
   * @throws InputException if the split has no such row
   */
  public Optional<int[]> trainingRows() {
    return split().map(LabelFile::trainingRows);
  }

  private static int[] trainingRows(Column.Text split) {
    int[] rows =
        IntStream.range(0, split.rows())
            .filter(row -> String.valueOf(split.get(row)).matches("(?i)train(ing)?"))
            .toArray();
    if (rows.length == 0) {
      throw InputException.of(
          "no row has \"train\" in the column that `splitColumn` names, which holds %s; write it for the rows that the tagger may learn from",
          Names.quote(split.levels()));
    }
    return rows;
  }

  /** The answers on the tags of {@link #data()}, if a column of the table holds a reviewer's. */
  public List<Answer> answers() {
    Labelled all = selection.all();
    return Arrays.stream(selection.rows())
        .filter(all.answers()::containsKey)
        .mapToObj(
            row ->
                new Answer(
                    all.features().ids().get(row),
                    all.candidates().names().get(all.candidates().row(row)[0]),
                    all.answers().getOrDefault(row, false)))
        .toList();
  }

  /**
   * Up to 20 columns of a table that are neither features, tags nor ids, such as titles and links,
   * for a person who checks the rows of {@link #data()}. The file is read again.
   */
  public List<Column.Text> otherColumns() {
    return otherColumns(Set.of(), MOST_OTHER_COLUMNS);
  }

  /**
   * As {@link #otherColumns()}, for a page that may be passed on: up to 200, and none of {@link
   * ReadOptions#withExcluded}.
   */
  public List<Column.Text> shareableColumns() {
    return table == null ? List.of() : otherColumns(table.privateColumns(), MOST_SHARED_COLUMNS);
  }

  private List<Column.Text> otherColumns(Set<String> hidden, int most) {
    Features features = selected.features();
    List<String> numbers = features.numericNames();
    Set<String> used = new HashSet<>(hidden);
    if (!numbers.isEmpty()) {
      // The header of sparse features that share a column.
      used.add(numbers.get(0) + ".." + numbers.get(numbers.size() - 1));
    }
    numbers.forEach(name -> used.add(name.replaceFirst("\\[\\d+]$", "")));
    features.categories().forEach(column -> used.add(column.name()));
    features.texts().forEach(column -> used.add(column.name()));
    Stream.concat(features.pictures().stream(), features.sounds().stream())
        .map(Media::name)
        .forEach(name -> used.addAll(List.of(name, name + ".path", name + ".bytes")));
    List<Column.Text> others =
        table == null ? List.of() : table.columns(name -> !used.contains(name), most);
    return others.stream()
        .map(column -> column.selectRows(selection.rows()))
        .filter(
            column ->
                IntStream.range(0, features.rows())
                    .anyMatch(row -> !features.ids().get(row).equals(column.get(row))))
        .toList();
  }

  /** Present if the file is an export of Label Studio. */
  public Optional<LabelStudio> labelStudio() {
    return Optional.ofNullable(project);
  }

  /** The settings that later files with these columns need too, for a model to keep. */
  public Map<String, List<String>> reading() {
    return reading;
  }

  /**
   * This file, but where it has a line for each rating, writing gives every line all the tags of
   * its row. Otherwise a line keeps only those of them that its annotator gave.
   */
  public LabelFile asConsensus() {
    return new LabelFile(selection, reading, table == null ? null : table.asConsensus(), project);
  }

  /** "jsonl", "json" or "parquet", if the input is in one of these formats. */
  public Optional<String> ownFormat() {
    return Optional.ofNullable(table).flatMap(Labelled.Rewriter::ownFormat);
  }

  /**
   * As {@link #writeCleaned}, in {@link #ownFormat()}, which must be present. Every other field
   * keeps its type and value.
   */
  public void writeInOwnFormat(LabelSets tags, OutputStream out) throws IOException {
    if (table == null || table.ownFormat().isEmpty()) {
      throw new InputException("the input is neither JSON nor Parquet; write it as CSV");
    }
    LabelSets whole = selection.merge(checked(tags));
    table.writeInOwnFormat(Selection.range(whole.rows()), whole, out);
  }

  /**
   * Writes the input as CSV with only the {@code kept} tags, and leaves the stream open. A table
   * keeps its columns, cell text and tag layout. Rows and labels that {@link
   * ReadOptions#withTopLabels} set aside are written unchanged.
   *
   * @param kept sets with the rows and labels of {@link #data()}
   */
  public void writeCleaned(LabelSets kept, OutputStream out) throws IOException {
    LabelSets whole = selection.merge(checked(kept));
    if (table == null) {
      TaggedCsv.write(selection.all().features(), whole, ',', out);
    } else {
      table.write(Selection.range(whole.rows()), whole, table.separator(), out);
    }
  }

  /**
   * Saves the rows and labels of {@link #data()} with other candidates, whole or not at all. The
   * extension decides the format: .csv, .tsv, .arff, .svm, .mat or {@link #ownFormat()}. A .mat
   * file also holds the truth, which is {@link #truth()} or else the candidates that were read.
   */
  public void writeWithCandidates(LabelSets candidates, Path file, Monitor monitor)
      throws IOException {
    new TaggedFiles(selection, checked(candidates), file, monitor).write();
  }

  private LabelSets checked(LabelSets sets) {
    Arguments.sameCount("rows of tags", sets.rows(), selected.candidates().rows());
    if (!sets.names().equals(selected.candidates().names())) {
      throw new InputException(
          "the tags to write must have the labels that were read, "
              + Names.quote(selected.candidates().names()));
    }
    return sets;
  }
}
