package org.latens.io.internal.matrix;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.latens.io.internal.Numbers;

/** How a binary file stores one number. */
enum NumberType {
  INT8(1),
  UINT8(1),
  INT16(2),
  UINT16(2),
  INT32(4),
  UINT32(4),
  INT64(8),
  UINT64(8),
  FLOAT16(2),
  FLOAT32(4),
  FLOAT64(8);

  final int bytes;

  NumberType(int bytes) {
    this.bytes = bytes;
  }

  double next(ByteBuffer buffer) {
    return switch (this) {
      case INT8 -> buffer.get();
      case UINT8 -> buffer.get() & 0xff;
      case INT16 -> buffer.getShort();
      case UINT16 -> buffer.getShort() & 0xffff;
      case INT32 -> buffer.getInt();
      case UINT32 -> (double) Integer.toUnsignedLong(buffer.getInt());
      case INT64 -> (double) buffer.getLong();
      case UINT64 -> unsigned(buffer.getLong());
      case FLOAT16 -> Numbers.half(buffer.getShort());
      case FLOAT32 -> buffer.getFloat();
      case FLOAT64 -> buffer.getDouble();
    };
  }

  private static double unsigned(long bits) {
    return bits < 0 ? (double) bits + 0x1p64 : (double) bits;
  }

  /** Reads a known count of numbers from a stream, and no byte more. */
  static final class Reader {
    private static final int BLOCK = 1 << 13;

    private final InputStream in;
    private final NumberType type;
    private final ByteBuffer buffer;
    private long remaining;

    Reader(InputStream in, NumberType type, ByteOrder order, long count) {
      this.in = in;
      this.type = type;
      this.remaining = count;
      this.buffer =
          ByteBuffer.allocate((int) Math.min(count, BLOCK) * type.bytes).order(order).limit(0);
    }

    double next() throws IOException {
      if (!buffer.hasRemaining()) {
        int count = (int) Math.min(remaining, BLOCK);
        int length = count * type.bytes;
        if (count == 0 || in.readNBytes(buffer.array(), 0, length) < length) {
          throw new EOFException();
        }
        buffer.position(0).limit(length);
        remaining -= count;
      }
      return type.next(buffer);
    }

    /** The next {@code rows} by {@code columns} numbers, column by column. */
    ColumnStore columns(String job, int rows, int columns) throws IOException {
      ColumnStore store = new ColumnStore(job, rows, columns);
      for (int column = 0; column < columns; column++) {
        for (int row = 0; row < rows; row++) {
          store.add(row, next());
        }
        store.endColumn();
      }
      return store;
    }
  }
}
