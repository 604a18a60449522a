package org.latens.io.internal.matrix;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.core.internal.Memory;
import org.latens.io.internal.Limits;
import org.latens.io.internal.Source;
import org.latens.io.internal.matrix.MatVariables.Kind;
import org.latens.io.internal.matrix.MatVariables.Variable;

/** The tagged elements inside one MAT 5 variable. */
final class Mat5Stream {
  static final int MATRIX = 14;
  static final int COMPRESSED = 15;
  private static final int UTF8 = 16;
  private static final int CELL_CLASS = 1;
  private static final int CHAR_CLASS = 4;
  private static final int SPARSE_CLASS = 5;
  private static final int LAST_NUMERIC_CLASS = 15;
  private static final int COMPLEX_FLAG = 0x800;
  private static final int LOGICAL_FLAG = 0x200;
  private static final int MOST_TEXT_BYTES = 1 << 16;

  /** An element's type and length, and the stream that its bytes come from. */
  record Element(int type, long bytes, InputStream data) {}

  private final Source source;
  private final InputStream in;
  private final ByteOrder order;
  private final long mostBytes;
  private int padding;
  private int flags;

  /** No element can be longer than {@code mostBytes}, so a tag that says so is damaged. */
  Mat5Stream(Source source, InputStream in, ByteOrder order, long mostBytes) {
    this.source = source;
    this.in = in;
    this.order = order;
    this.mostBytes = mostBytes;
  }

  /** The next element. The one before must have been read to its end. */
  Element next() throws IOException {
    in.skipNBytes(padding);
    ByteBuffer tag = ByteBuffer.wrap(exactly(in, 8)).order(order);
    int first = tag.getInt();
    if (first >>> 16 != 0) {
      // Up to four bytes share the tag's eight.
      padding = 0;
      return new Element(first & 0xffff, first >>> 16, new ByteArrayInputStream(tag.array(), 4, 4));
    }
    long bytes = Integer.toUnsignedLong(tag.getInt());
    if (bytes > mostBytes) {
      throw damaged("a part claims " + bytes + " bytes, more than the file holds");
    }
    padding = first == MATRIX || first == COMPRESSED ? 0 : (int) (-bytes & 7);
    return new Element(first, bytes, in);
  }

  /** Reads the flags, shape and name that open every array. */
  Variable header() throws IOException {
    ByteBuffer first = ByteBuffer.wrap(small(next())).order(order);
    if (first.remaining() < 4) {
      throw damaged("an array has no flags");
    }
    flags = first.getInt();
    int arrayClass = flags & 0xff;
    byte[] second = small(next());
    if (arrayClass > LAST_NUMERIC_CLASS + 1) {
      // Objects such as tables and strings have their name here, and no shape.
      return new Variable(new String(second, StandardCharsets.UTF_8), Kind.OTHER, 0, 0);
    }
    ByteBuffer shape = ByteBuffer.wrap(second).order(order);
    String name = new String(small(next()), StandardCharsets.UTF_8);
    if (second.length != 8 || (flags & COMPLEX_FLAG) != 0) {
      return new Variable(name, Kind.OTHER, 0, 0);
    }
    Kind kind = Kind.OTHER;
    if (arrayClass == CELL_CLASS) {
      kind = Kind.CELL;
    } else if (arrayClass == CHAR_CLASS) {
      kind = Kind.TEXT;
    } else if (arrayClass >= SPARSE_CLASS && arrayClass <= LAST_NUMERIC_CLASS) {
      kind = arrayClass == SPARSE_CLASS ? Kind.SPARSE : Kind.DENSE;
    }
    return new Variable(
        name, kind, Integer.toUnsignedLong(shape.getInt()), Integer.toUnsignedLong(shape.getInt()));
  }

  ColumnStore dense(Variable variable, String job) throws IOException {
    Element element = next();
    NumberType type = typeOf(element);
    long cells = variable.rows() * variable.columns();
    if (element.bytes() != cells * type.bytes) {
      throw damaged(variable.describe() + " has " + element.bytes() / type.bytes + " values");
    }
    return new NumberType.Reader(element.data(), type, order, cells)
        .columns(job, (int) variable.rows(), (int) variable.columns());
  }

  /** Compressed columns: row indices, where each column starts, then the values. */
  ColumnStore sparse(Variable variable, String job) throws IOException {
    int[] rows = integers(job);
    int[] starts = integers(job);
    Element element = next();
    // MATLAB marks the values of a logical matrix as doubles, but writes bytes.
    boolean bytes = (flags & LOGICAL_FLAG) != 0 && element.bytes() <= rows.length;
    NumberType type = bytes ? NumberType.UINT8 : typeOf(element);
    var values = new NumberType.Reader(element.data(), type, order, element.bytes() / type.bytes);
    ColumnStore store = new ColumnStore(job, (int) variable.rows(), (int) variable.columns());
    SparseColumns.fill(store, starts, rows, values::next, source, variable.name());
    return store;
  }

  /** The next cell's text; null if the cell is not one line of text. */
  @Nullable String cellText() throws IOException {
    Element cell = next();
    if (cell.type() != MATRIX || cell.bytes() == 0 || cell.bytes() > MOST_TEXT_BYTES) {
      return null;
    }
    var inner = new Mat5Stream(source, new ByteArrayInputStream(small(cell)), order, cell.bytes());
    if (inner.header().rows() != 1 || (inner.flags & 0xff) != CHAR_CLASS) {
      return null;
    }
    return inner.text();
  }

  /** The characters of an array whose header has been read. */
  String text() throws IOException {
    Element text = next();
    boolean narrow = text.type() == UTF8 || text.type() <= 2;
    var wide =
        order.equals(ByteOrder.BIG_ENDIAN) ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE;
    byte[] bytes = exactly(text.data(), (int) Math.min(text.bytes(), 4L * Limits.LINE));
    return new String(bytes, narrow ? StandardCharsets.UTF_8 : wide);
  }

  private int[] integers(String job) throws IOException {
    Element element = next();
    NumberType type = typeOf(element);
    long count = element.bytes() / type.bytes;
    Memory.require(job, 28.0 * (double) count);
    var reader = new NumberType.Reader(element.data(), type, order, count);
    int[] values = new int[(int) Math.min(count, 1 << 16)];
    for (int k = 0; k < count; k++) {
      if (k == values.length) {
        values = Arrays.copyOf(values, (int) Math.min(count, 2L * k));
      }
      values[k] = (int) reader.next();
    }
    return values;
  }

  private byte[] small(Element element) throws IOException {
    if (element.bytes() > MOST_TEXT_BYTES) {
      throw damaged("a name or shape claims " + element.bytes() + " bytes");
    }
    return exactly(element.data(), (int) element.bytes());
  }

  private static byte[] exactly(InputStream in, int count) throws IOException {
    byte[] bytes = in.readNBytes(count);
    if (bytes.length < count) {
      throw new EOFException();
    }
    return bytes;
  }

  private NumberType typeOf(Element element) {
    return switch (element.type()) {
      case 1 -> NumberType.INT8;
      case 2 -> NumberType.UINT8;
      case 3 -> NumberType.INT16;
      case 4 -> NumberType.UINT16;
      case 5 -> NumberType.INT32;
      case 6 -> NumberType.UINT32;
      case 7 -> NumberType.FLOAT32;
      case 9 -> NumberType.FLOAT64;
      case 12 -> NumberType.INT64;
      case 13 -> NumberType.UINT64;
      default -> throw damaged("numbers are stored as the unknown type " + element.type());
    };
  }

  private InputException damaged(String detail) {
    return source.error("the MATLAB file is damaged: " + detail + "; copy or save it again");
  }
}
