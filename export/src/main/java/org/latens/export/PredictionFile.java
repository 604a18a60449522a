package org.latens.export;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.latens.core.BatchSource;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Run;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.AtomicFile;
import org.latens.io.internal.CsvWriter;
import org.latens.labels.Tagger;

/**
 * A tagger's predictions as CSV, written batch by batch in constant memory. Immutable.
 *
 * <pre>{@code
 * PredictionFile.top(3).write(tagger, BatchSource.of(features), run, Path.of("top.csv"));
 * }</pre>
 */
public final class PredictionFile {
  @FunctionalInterface
  private interface Lines {
    void write(Tagger tagger, List<String> ids, Matrix scores, CsvWriter csv) throws IOException;
  }

  private final Function<Tagger, List<String>> columns;
  private final Lines lines;

  private PredictionFile(Function<Tagger, List<String>> columns, Lines lines) {
    this.columns = columns;
    this.lines = lines;
  }

  /** {@code id}, then one column of scores for each label, in the model's order. */
  public static PredictionFile scores() {
    return new PredictionFile(
        Tagger::labels, (tagger, ids, scores, csv) -> writeScores(ids, scores, csv));
  }

  /** {@code id,rank,label,score}: each row's best labels, ties in the model's order. */
  public static PredictionFile top(int count) {
    Arguments.atLeast("the number of top labels", count, 1);
    return new PredictionFile(
        tagger -> List.of("rank", "label", "score"),
        (tagger, ids, scores, csv) -> writeTop(count, tagger.labels(), ids, scores, csv));
  }

  /** {@code id,tags}: the labels of {@link Tagger#tag}, separated by {@code ;}. */
  public static PredictionFile tags() {
    return new PredictionFile(
        tagger -> List.of("tags"),
        (tagger, ids, scores, csv) -> writeTags(ids, tagger.tag(scores), csv));
  }

  /**
   * Writes a file, which replaces an earlier one only when it is complete.
   *
   * @return the number of rows that were predicted
   */
  public long write(Tagger tagger, BatchSource<Features> rows, Run run, Path file)
      throws IOException {
    long[] count = {0};
    AtomicFile.write(file, out -> count[0] = write(tagger, rows, run, out));
    return count[0];
  }

  /** As {@link #write(Tagger, BatchSource, Run, Path)}, to a stream that stays open. */
  public long write(Tagger tagger, BatchSource<Features> rows, Run run, OutputStream out)
      throws IOException {
    CsvWriter csv = new CsvWriter(out);
    csv.row(Stream.concat(Stream.of("id"), columns.apply(tagger).stream()).toList());
    long[] count = {0};
    try {
      tagger.predict(
          rows,
          run,
          (batch, scores) -> {
            try {
              lines.write(tagger, batch.ids(), scores, csv);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
            count[0] += batch.rows();
          });
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    csv.flush();
    return count[0];
  }

  private static void writeScores(List<String> ids, Matrix scores, CsvWriter csv)
      throws IOException {
    for (int row = 0; row < scores.rows(); row++) {
      csv.text(ids.get(row));
      for (double score : scores.row(row)) {
        csv.number(score);
      }
      csv.endRow();
    }
  }

  private static void writeTop(
      int count, List<String> labels, List<String> ids, Matrix scores, CsvWriter csv)
      throws IOException {
    for (int row = 0; row < scores.rows(); row++) {
      double[] own = scores.row(row);
      double[] ascending = own.clone();
      Arrays.sort(ascending);
      double lowest = ascending[Math.max(0, own.length - count)];
      List<Integer> best =
          IntStream.range(0, own.length)
              .filter(label -> own[label] >= lowest)
              .boxed()
              .sorted(Comparator.comparingDouble(label -> -own[label]))
              .limit(count)
              .toList();
      int rank = 1;
      for (int label : best) {
        csv.text(ids.get(row)).number(rank++).text(labels.get(label)).number(own[label]).endRow();
      }
    }
  }

  private static void writeTags(List<String> ids, LabelSets tags, CsvWriter csv)
      throws IOException {
    for (int row = 0; row < tags.rows(); row++) {
      csv.text(ids.get(row)).text(Csv.tagList(tags, row)).endRow();
    }
  }
}
