package org.latens.io.internal.records;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.parquet.bytes.BytesUtils;

/**
 * Unpacks one raw Snappy block as it is read, which the library cannot. Each element is a literal,
 * or a copy of earlier output.
 */
final class SnappyStream extends InputStream {
  /** The usual compressors look back 64 kB at most. */
  static final int WINDOW = 1 << 22;

  private final DataInputStream in;
  private final byte[] window = new byte[WINDOW];
  private long written;

  /** Of the current element: the bytes to come, and how far back they are; 0 for a literal. */
  private long left;

  private long offset;

  SnappyStream(InputStream packed) throws IOException {
    in = new DataInputStream(packed);
    BytesUtils.readUnsignedVarInt(in);
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 255;
  }

  @Override
  public int read(byte[] into, int from, int length) throws IOException {
    if (left == 0 && !startElement()) {
      return -1;
    }
    int start = (int) (written % WINDOW);
    int count = (int) Math.min(left, Math.min(length, WINDOW - start));
    if (offset == 0) {
      in.readFully(window, start, count);
    } else {
      for (int k = start; k < start + count; k++) {
        window[k] = window[(int) (k - offset) & (WINDOW - 1)];
      }
    }
    System.arraycopy(window, start, into, from, count);
    written += count;
    left -= count;
    return count;
  }

  private boolean startElement() throws IOException {
    int tag = in.read();
    if (tag < 0) {
      return false;
    }
    int kind = tag & 3;
    int high = tag >> 2;
    if (kind == 0) {
      left = 1 + (high < 60 ? high : littleEndian(high - 59));
      offset = 0;
      return true;
    }
    left = kind == 1 ? 4 + (high & 7) : 1 + high;
    offset = kind == 1 ? ((high >> 3) << 8) + littleEndian(1) : littleEndian(kind == 2 ? 2 : 4);
    if (offset == 0 || offset > Math.min(written, WINDOW)) {
      throw new IOException("a copy starts outside the output");
    }
    return true;
  }

  private long littleEndian(int bytes) throws IOException {
    long value = 0;
    for (int k = 0; k < bytes; k++) {
      value |= (long) in.readUnsignedByte() << (8 * k);
    }
    return value;
  }
}
