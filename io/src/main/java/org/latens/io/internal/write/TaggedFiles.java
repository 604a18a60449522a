package org.latens.io.internal.write;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.internal.AtomicFile;
import org.latens.core.internal.Names;
import org.latens.io.internal.Labelled;
import org.latens.io.internal.MatrixBuilder;
import org.latens.io.internal.Numbers;
import org.latens.io.internal.Positions;
import org.latens.io.internal.Selection;
import org.latens.io.internal.Words;

/** Saves a file's selected rows with other candidates, in the format that an extension names. */
public final class TaggedFiles {
  private final Selection selection;
  private final Labelled data;
  private final LabelSets candidates;
  private final Path file;
  private final Monitor monitor;

  public TaggedFiles(Selection selection, LabelSets candidates, Path file, Monitor monitor) {
    this.selection = selection;
    this.data = selection.selected();
    this.candidates = candidates;
    this.file = file;
    this.monitor = monitor;
  }

  public void write() throws IOException {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    AtomicFile.Content content = content(name.replaceFirst("\\.gz$", "").replaceFirst(".*\\.", ""));
    AtomicFile.write(
        file,
        out -> {
          try (OutputStream stream = name.endsWith(".gz") ? new GZIPOutputStream(out) : out) {
            content.writeTo(stream);
          }
        });
  }

  private AtomicFile.Content content(String extension) {
    LabelSets truth = data.truth();
    return switch (extension) {
      case "csv", "tsv" -> out -> writeTable(extension.equals("tsv"), out);
      case "arff" ->
          out -> {
            Writer writer = writer(out);
            ArffWriter.write(data.features(), candidates, writer);
            writer.flush();
          };
      case "jsonl", "json", "parquet" -> {
        Labelled.Rewriter table = selection.all().rewriter();
        if (table == null || !table.ownFormat().equals(Optional.of(extension))) {
          throw new InputException(
              file
                  + ": only data that was read in this format can be written in it; write .csv, .tsv, .arff, .svm or .mat");
        }
        yield out -> table.writeInOwnFormat(selection.rows(), candidates, out);
      }
      case "svm", "libsvm" -> this::writeSvm;
      case "mat" ->
          out ->
              MatWriter.write(
                  numeric(), candidates, truth == null ? data.candidates() : truth, out);
      default ->
          throw new InputException(
              file
                  + ": the name must end in .csv, .tsv, .arff, .svm or .mat, which chooses the format");
    };
  }

  private void writeTable(boolean tabs, OutputStream out) throws IOException {
    Labelled.Rewriter table = selection.all().rewriter();
    if (table == null) {
      TaggedCsv.write(data.features(), candidates, tabs ? '\t' : ',', out);
    } else {
      table.write(selection.rows(), candidates, tabs ? '\t' : table.separator(), out);
    }
  }

  private void writeSvm(OutputStream out) throws IOException {
    Features features = numeric();
    Matrix matrix = features.numeric();
    int base = Positions.base(features.numericNames()) == 0 ? 0 : 1;
    boolean plain =
        candidates.names().stream().allMatch(name -> name.matches("[^\\x00-\\x20,:#]++"));
    List<String> names = plain ? candidates.names() : Names.numbered("", 0, candidates.labels());
    if (!plain) {
      monitor.notice(
          Notice.warning(
              "%s: LIBSVM cannot hold these label names, so they are numbered from 0 in the order %s",
              file.getFileName(), Words.quote(candidates.names())));
    }
    if (plain && !names.stream().allMatch(name -> Double.isFinite(Numbers.parse(name, '.')))) {
      monitor.notice(
          Notice.warning(
              "%s: the labels are written by name, which LIBSVM itself and scikit-learn cannot read; for those, write .mat or .csv",
              file.getFileName()));
    }
    Writer writer = writer(out);
    int last = matrix.columns() - 1;
    for (int row = 0; row < matrix.rows(); row++) {
      String entries = TaggedCsv.entries(matrix, row, base);
      // Explicit zeros keep the matrix's first and last column, and a row that has nothing else.
      String before =
          last > 0 && (row == 0 || entries.isEmpty()) && matrix.get(row, 0) == 0
              ? base + ":0 "
              : "";
      String after =
          last >= 0 && (row == 0 || entries.isEmpty()) && matrix.get(row, last) == 0
              ? " " + (last + base) + ":0"
              : "";
      writer.write(
          Arrays.stream(candidates.row(row)).mapToObj(names::get).collect(Collectors.joining(",")));
      writer.write(" " + (before + entries + after).strip().replace("  ", " ") + "\n");
    }
    writer.flush();
  }

  /** The features for a format that holds only numbers: each category becomes 0/1 columns. */
  private Features numeric() {
    Features features = data.features();
    if (!features.texts().isEmpty()) {
      throw new InputException(file + ": this format cannot hold free text; write .csv or .arff");
    }
    if (features.categories().isEmpty()) {
      return features;
    }
    List<String> names = new ArrayList<>(features.numericNames());
    features
        .categories()
        .forEach(
            column -> column.levels().forEach(level -> names.add(column.name() + "=" + level)));
    MatrixBuilder builder = new MatrixBuilder();
    for (int row = 0; row < features.rows(); row++) {
      features.numeric().forEachNonZero(row, builder::add);
      int offset = features.numeric().columns();
      for (Column.Text column : features.categories()) {
        builder.add(offset + column.code(row), column.isMissing(row) ? 0 : 1);
        offset += column.levels().size();
      }
      builder.endRow();
    }
    monitor.notice(
        Notice.choice(
            "%s: wrote a 0/1 feature for each value of %s",
            file.getFileName(),
            Words.columns(features.categories().stream().map(Column::name).toList())));
    Features expanded = Features.of(names, builder.build(names.size(), 0, false));
    return features.hasIds() ? expanded.withIds(features.ids()) : expanded;
  }

  private static Writer writer(OutputStream out) {
    return new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8), 1 << 16);
  }
}
