package org.latens.labels.study;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Media;
import org.latens.core.TaggedData;

/**
 * SHA-256 of a study's inputs. Every list is delimited, so different inputs give different bytes.
 */
final class Fingerprint {
  private static final long END_OF_ROW = -1;

  private final MessageDigest digest;
  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 12);

  private Fingerprint() {
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM must have SHA-256", e);
    }
  }

  static String of(String text) {
    Fingerprint print = new Fingerprint();
    print.addTexts(List.of(text));
    return print.finish();
  }

  static String of(TaggedData data, LabelSets truth, Folds folds) {
    Fingerprint print = new Fingerprint();
    Features features = data.features();
    print.addTexts(features.numericNames());
    print.addMatrix(features.numeric());
    print.addColumns(features.categories());
    print.addColumns(features.texts());
    features
        .pictures()
        .flatMap(Media::vectors)
        .ifPresent(vectors -> print.addMatrix(vectors.values()));
    print.addTexts(truth.names());
    print.addLists(data.rows(), data.candidates()::row);
    print.addLists(data.rows(), truth::row);
    print.addLists(folds.count(), folds::testRows);
    return print.finish();
  }

  private void addMatrix(Matrix matrix) {
    add(matrix.rows());
    for (int row = 0; row < matrix.rows(); row++) {
      matrix.forEachNonZero(
          row,
          (column, value) -> {
            add(column);
            add(Double.doubleToLongBits(value));
          });
      add(END_OF_ROW);
    }
  }

  private void addColumns(List<Column.Text> columns) {
    addTexts(columns.stream().map(Column::name).toList());
    for (Column.Text column : columns) {
      addTexts(column.levels());
      for (int row = 0; row < column.rows(); row++) {
        add(column.code(row));
      }
    }
  }

  private void addLists(int count, IntFunction<int[]> lists) {
    add(count);
    for (int list = 0; list < count; list++) {
      for (int value : lists.apply(list)) {
        add(value);
      }
      add(END_OF_ROW);
    }
  }

  private void addTexts(List<String> texts) {
    add(texts.size());
    for (String text : texts) {
      byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
      add(bytes.length);
      flush();
      digest.update(bytes);
    }
  }

  private void add(long value) {
    if (!buffer.hasRemaining()) {
      flush();
    }
    buffer.putLong(value);
  }

  private void flush() {
    digest.update(buffer.flip());
    buffer.clear();
  }

  private String finish() {
    flush();
    return HexFormat.of().formatHex(digest.digest());
  }
}
