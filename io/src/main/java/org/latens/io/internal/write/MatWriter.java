package org.latens.io.internal.write;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.zip.Deflater;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.internal.Memory;
import org.latens.io.internal.Matrices;
import org.latens.io.internal.Positions;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.format.Mat5Serializable;
import us.hebi.matlab.mat.format.Mat5Type;
import us.hebi.matlab.mat.format.Mat5WriteUtil;
import us.hebi.matlab.mat.types.AbstractArray;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Sink;
import us.hebi.matlab.mat.types.Sinks;

/** Writes a compressed MAT 5 file with the variables that the field's code expects. */
final class MatWriter {
  private static final String HEADING =
      "%-116s".formatted("MATLAB 5.0 MAT-file, written by Latens");

  private MatWriter() {}

  static void write(Features features, LabelSets candidates, LabelSets truth, OutputStream out)
      throws IOException {
    Matrix numeric = features.numeric();
    MatFile file = Mat5.newMatFile();
    file.addArray("data", numeric.isSparse() ? sparse(numeric) : dense(numeric));
    file.addArray("partial_labels", labels(candidates));
    file.addArray("target", labels(truth));
    file.addArray("label_names", cells(candidates.names()));
    if (Positions.base(features.numericNames()) != 1) {
      file.addArray("feature_names", cells(features.numericNames()));
    }
    if (features.hasIds()) {
      file.addArray("ids", cells(features.ids()));
    }
    // Compression goes back to write each length, which a stream cannot.
    ByteBuffer bytes = buffer(1.01 * (double) file.getUncompressedSerializedSize() + 1024);
    Mat5.newWriter(Sinks.wrap(bytes)).setDeflateLevel(Deflater.BEST_SPEED).writeMat(file);
    // The library's heading has the date, and the same data should give the same bytes.
    bytes.put(0, HEADING.getBytes(StandardCharsets.US_ASCII));
    out.write(bytes.array(), bytes.arrayOffset(), bytes.position());
  }

  private static Array dense(Matrix matrix) {
    ByteBuffer values = buffer(8.0 * matrix.rows() * matrix.columns());
    for (int i = 0; i < matrix.rows(); i++) {
      int row = i;
      matrix.forEachNonZero(
          row, (column, value) -> values.putDouble(8 * (column * matrix.rows() + row), value));
    }
    return new Stored(
        MatlabType.Double, matrix.rows(), matrix.columns(), new Part(Mat5Type.Double, values));
  }

  private static Array sparse(Matrix matrix) {
    Matrix columns = Matrices.transposed(matrix);
    long[] entries = {0};
    ByteBuffer starts = buffer(4.0 * (matrix.columns() + 1)).putInt(0);
    for (int column = 0; column < columns.rows(); column++) {
      columns.forEachNonZero(column, (row, value) -> entries[0]++);
      starts.putInt((int) entries[0]);
    }
    ByteBuffer rows = buffer(4.0 * (double) entries[0]);
    ByteBuffer values = buffer(8.0 * (double) entries[0]);
    for (int column = 0; column < columns.rows(); column++) {
      columns.forEachNonZero(column, (row, value) -> rows.putInt(row));
      columns.forEachNonZero(column, (row, value) -> values.putDouble(value));
    }
    return new Stored(
        MatlabType.Sparse,
        matrix.rows(),
        matrix.columns(),
        new Part(Mat5Type.Int32, rows),
        new Part(Mat5Type.Int32, starts),
        new Part(Mat5Type.Double, values));
  }

  /** Labels by instances: doubles stored as bytes, as MATLAB itself saves them. */
  private static Array labels(LabelSets sets) {
    ByteBuffer values = buffer((double) sets.rows() * sets.labels());
    for (int row = 0; row < sets.rows(); row++) {
      for (int label : sets.row(row)) {
        values.put(row * sets.labels() + label, (byte) 1);
      }
    }
    return new Stored(
        MatlabType.Double, sets.labels(), sets.rows(), new Part(Mat5Type.UInt8, values));
  }

  private static Array cells(List<String> texts) {
    Cell cells = Mat5.newCell(texts.size(), 1);
    for (int k = 0; k < texts.size(); k++) {
      String text = texts.get(k);
      Part bytes = new Part(Mat5Type.Utf8, ByteBuffer.wrap(text.getBytes(StandardCharsets.UTF_8)));
      // scipy counts an emoji as one character, and refuses a length that counts it as two.
      cells.set(k, new Stored(MatlabType.Character, 1, (int) text.codePoints().count(), bytes));
    }
    return cells;
  }

  private static ByteBuffer buffer(double bytes) {
    if (bytes > Integer.MAX_VALUE - 1024) {
      throw new InputException("a MATLAB 5 file cannot pass 2 GB; write .svm or .arff");
    }
    Memory.require("writing a MATLAB file", 3 * bytes);
    return ByteBuffer.allocate((int) bytes).order(Mat5.DEFAULT_ORDER);
  }

  private record Part(Mat5Type type, ByteBuffer bytes) {
    int count() {
      return bytes.capacity() / type.bytes();
    }
  }

  /** An array given as its stored parts, since the library cannot make a sparse or a narrow one. */
  private static final class Stored extends AbstractArray
      implements Mat5Serializable, Mat5Serializable.Mat5Attributes {
    private final MatlabType type;
    private final List<Part> parts;

    Stored(MatlabType type, int rows, int columns, Part... parts) {
      super(Mat5.dims(rows, columns));
      this.type = type;
      this.parts = List.of(parts);
    }

    @Override
    public int getMat5Size(String name) {
      return Mat5.MATRIX_TAG_SIZE
          + Mat5WriteUtil.computeArrayHeaderSize(name, this)
          + parts.stream().mapToInt(part -> part.type().computeSerializedSize(part.count())).sum();
    }

    @Override
    public void writeMat5(String name, boolean global, Sink sink) throws IOException {
      Mat5WriteUtil.writeMatrixTag(name, this, sink);
      Mat5WriteUtil.writeArrayHeader(name, global, this, sink);
      for (Part part : parts) {
        part.type().writeTag(part.count(), sink);
        sink.writeByteBuffer(part.bytes().rewind());
        part.type().writePadding(part.count(), sink);
      }
    }

    @Override
    public MatlabType getType() {
      return type;
    }

    @Override
    public int getNzMax() {
      return type == MatlabType.Sparse ? Math.max(1, parts.get(0).count()) : 0;
    }

    @Override
    public boolean isLogical() {
      return false;
    }

    @Override
    public boolean isComplex() {
      return false;
    }

    @Override
    public void close() {}

    @Override
    protected int subHashCode() {
      return parts.hashCode();
    }

    @Override
    protected boolean subEqualsGuaranteedSameClass(Object other) {
      return parts.equals(((Stored) other).parts);
    }
  }
}
