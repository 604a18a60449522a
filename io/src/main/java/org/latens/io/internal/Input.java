package org.latens.io.internal;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.DoubleSupplier;

/** One pass over a source. It knows how far it has come, and stops an archive that will not end. */
public final class Input extends InputStream {
  private final Source source;
  private final InputStream in;
  private final DoubleSupplier share;
  private long count;

  Input(Source source, InputStream in, long length) {
    this.source = source;
    this.in = in;
    this.share = () -> Math.min(1, count / Math.max(1.0, (double) length));
  }

  private Input(Input raw, InputStream unpacked) {
    this.source = raw.source;
    this.in = unpacked;
    this.share = raw.share;
  }

  /** Wraps a stream that unpacks this one. */
  Input unpacked(InputStream unpacked) {
    return new Input(this, unpacked);
  }

  /** The share of the file that has been read, from 0 to 1. */
  public double share() {
    return share.getAsDouble();
  }

  @Override
  public int read() throws IOException {
    int value = in.read();
    advance(value < 0 ? 0 : 1);
    return value;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    int read = in.read(bytes, offset, length);
    advance(Math.max(read, 0));
    return read;
  }

  @Override
  public int available() throws IOException {
    // GZIPInputStream looks for a further member only if this is positive.
    return in.available();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private void advance(int bytes) {
    count += bytes;
    if (source.isPacked() && count > Archive.mostBytes((long) (share() * (double) source.size()))) {
      throw Archive.expandsTooFar(source);
    }
  }
}
