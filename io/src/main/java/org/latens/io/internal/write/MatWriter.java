package org.latens.io.internal.write;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.internal.Memory;
import org.latens.io.internal.Positions;

/**
 * Writes a compressed, little-endian MAT 5 file with the variables that the field's code expects.
 */
final class MatWriter {
  private static final int INT8 = 1;
  private static final int UINT8 = 2;
  private static final int UINT16 = 4;
  private static final int INT32 = 5;
  private static final int UINT32 = 6;
  private static final int DOUBLE = 9;
  private static final int MATRIX = 14;
  private static final int COMPRESSED = 15;
  private static final int UTF16 = 17;
  private static final int CELL_CLASS = 1;
  private static final int CHAR_CLASS = 4;
  private static final int SPARSE_CLASS = 5;
  private static final int DOUBLE_CLASS = 6;

  private interface Body {
    void write(DataOutputStream out) throws IOException;
  }

  /** A tagged element whose length is known before it is written. */
  private record Element(int type, long bytes, Body body) {
    long paddedBytes() {
      return 8 + bytes + (-bytes & 7);
    }

    void write(DataOutputStream out) throws IOException {
      writeInt(out, type);
      writeInt(out, (int) bytes);
      body.write(out);
      out.write(new byte[(int) (-bytes & 7)]);
    }
  }

  private MatWriter() {}

  static void write(Features features, LabelSets candidates, LabelSets truth, OutputStream stream)
      throws IOException {
    DataOutputStream out = new DataOutputStream(stream);
    out.write(
        "%-116s"
            .formatted("MATLAB 5.0 MAT-file, written by Latens")
            .getBytes(StandardCharsets.US_ASCII));
    out.write(new byte[] {0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 'I', 'M'});
    Matrix numeric = features.numeric();
    compress(out, numeric.isSparse() ? sparse("data", numeric) : dense("data", numeric));
    compress(out, labels("partial_labels", candidates));
    compress(out, labels("target", truth));
    compress(out, cells("label_names", candidates.names()));
    if (Positions.base(features.numericNames()) != 1) {
      compress(out, cells("feature_names", features.numericNames()));
    }
    if (features.hasIds()) {
      compress(out, cells("ids", features.ids()));
    }
    out.flush();
  }

  private static void compress(DataOutputStream out, Element variable) throws IOException {
    if (variable.bytes() > Integer.MAX_VALUE) {
      throw new InputException(
          "a variable of a MATLAB 5 file cannot pass 2 GB; write .svm or .arff");
    }
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (var inner =
        new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(packed), 1 << 16))) {
      variable.write(inner);
    }
    writeInt(out, COMPRESSED);
    writeInt(out, packed.size());
    packed.writeTo(out);
  }

  private static Element dense(String name, Matrix matrix) {
    Body values =
        out -> {
          for (int column = 0; column < matrix.columns(); column++) {
            for (int row = 0; row < matrix.rows(); row++) {
              writeDouble(out, matrix.get(row, column));
            }
          }
        };
    Element data = new Element(DOUBLE, 8L * matrix.rows() * matrix.columns(), values);
    return array(name, DOUBLE_CLASS, 0, matrix.rows(), matrix.columns(), List.of(data));
  }

  private static Element sparse(String name, Matrix matrix) {
    int[] starts = new int[matrix.columns() + 1];
    for (int row = 0; row < matrix.rows(); row++) {
      matrix.forEachNonZero(row, (column, value) -> starts[column + 1]++);
    }
    Memory.require(
        "writing a MATLAB file", 36.0 * (double) Arrays.stream(starts).asLongStream().sum());
    for (int column = 0; column < matrix.columns(); column++) {
      starts[column + 1] += starts[column];
    }
    int[] next = starts.clone();
    int[] rows = new int[starts[matrix.columns()]];
    double[] values = new double[rows.length];
    for (int i = 0; i < matrix.rows(); i++) {
      int row = i;
      matrix.forEachNonZero(
          row,
          (column, value) -> {
            rows[next[column]] = row;
            values[next[column]++] = value;
          });
    }
    Body data =
        out -> {
          for (double value : values) {
            writeDouble(out, value);
          }
        };
    List<Element> parts =
        List.of(
            integers(INT32, rows),
            integers(INT32, starts),
            new Element(DOUBLE, 8L * values.length, data));
    return array(
        name, SPARSE_CLASS, Math.max(1, rows.length), matrix.rows(), matrix.columns(), parts);
  }

  /** Labels by instances: doubles stored as bytes, as MATLAB itself saves them. */
  private static Element labels(String name, LabelSets sets) {
    Body values =
        out -> {
          byte[] column = new byte[sets.labels()];
          for (int row = 0; row < sets.rows(); row++) {
            Arrays.fill(column, (byte) 0);
            for (int label : sets.row(row)) {
              column[label] = 1;
            }
            out.write(column);
          }
        };
    Element data = new Element(UINT8, (long) sets.rows() * sets.labels(), values);
    return array(name, DOUBLE_CLASS, 0, sets.labels(), sets.rows(), List.of(data));
  }

  private static Element cells(String name, List<String> texts) {
    return array(
        name, CELL_CLASS, 0, texts.size(), 1, texts.stream().map(MatWriter::text).toList());
  }

  private static Element text(String text) {
    byte[] units = text.getBytes(StandardCharsets.UTF_16LE);
    int type = text.chars().allMatch(c -> c < 128) ? UINT16 : UTF16;
    return array(
        "",
        CHAR_CLASS,
        0,
        1,
        text.length(),
        List.of(new Element(type, units.length, out -> out.write(units))));
  }

  private static Element array(
      String name, int arrayClass, int capacity, int rows, int columns, List<Element> parts) {
    List<Element> header =
        List.of(
            integers(UINT32, arrayClass, capacity),
            integers(INT32, rows, columns),
            new Element(INT8, name.length(), out -> out.writeBytes(name)));
    List<Element> all = Stream.concat(header.stream(), parts.stream()).toList();
    Body body =
        out -> {
          for (Element element : all) {
            element.write(out);
          }
        };
    return new Element(MATRIX, all.stream().mapToLong(Element::paddedBytes).sum(), body);
  }

  private static Element integers(int type, int... values) {
    Body body =
        out -> {
          for (int value : values) {
            writeInt(out, value);
          }
        };
    return new Element(type, 4L * values.length, body);
  }

  private static void writeInt(DataOutputStream out, int value) throws IOException {
    out.writeInt(Integer.reverseBytes(value));
  }

  private static void writeDouble(DataOutputStream out, double value) throws IOException {
    out.writeLong(Long.reverseBytes(Double.doubleToLongBits(value)));
  }
}
