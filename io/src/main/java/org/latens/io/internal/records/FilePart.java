package org.latens.io.internal.records;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;

/** Some bytes of a file. It opens the file for each read, so it need not be closed. */
final class FilePart extends InputStream {
  private static final int BUFFER = 1 << 16;

  private final Path path;
  private final long end;
  private long position;

  private FilePart(Path path, long start, long length) {
    this.path = path;
    this.position = start;
    this.end = start + length;
  }

  static InputStream of(Path path, long start, long length) {
    return new BufferedInputStream(new FilePart(path, start, length), BUFFER);
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 255;
  }

  @Override
  public int read(byte[] into, int from, int length) throws IOException {
    if (position == end) {
      return -1;
    }
    int count = Math.min(length, available());
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      file.seek(position);
      file.readFully(into, from, count);
    }
    position += count;
    return count;
  }

  @Override
  public long skip(long count) {
    long skipped = Math.max(0, Math.min(count, end - position));
    position += skipped;
    return skipped;
  }

  @Override
  public int available() {
    return (int) (end - position);
  }
}
