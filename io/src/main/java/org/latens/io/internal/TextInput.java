package org.latens.io.internal;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;

/**
 * The characters of a text file. UTF-16 and UTF-32 are known by a byte-order mark or by their zero
 * bytes. Anything else is UTF-8, in which a byte that cannot be is taken as Windows-1252.
 */
public final class TextInput implements Closeable {
  private static final int BUFFER = 1 << 16;
  private static final int SNIFFED = 512;
  private static final Charset WINDOWS = Charset.forName("windows-1252");

  private final Source source;
  private final Input in;
  private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER).limit(0);
  private final CharsetDecoder decoder;
  private final boolean guessedUtf8;
  private boolean ended;
  private boolean started;

  /** The characters from the last {@link #fill}. */
  public final char[] chars = new char[BUFFER];

  public TextInput(Source source) throws IOException {
    this.source = source;
    Charset given = source.settings().encoding;
    Charset charset = given == null ? detect(source.start(SNIFFED)) : given;
    this.decoder = charset.newDecoder();
    this.guessedUtf8 = given == null && charset.equals(StandardCharsets.UTF_8);
    this.in = source.open();
  }

  /** The first characters of a file. */
  public static String start(Source source) throws IOException {
    try (TextInput in = new TextInput(source)) {
      return new String(in.chars, 0, in.fill());
    }
  }

  /** Decodes more characters and returns their number, which is 0 only at the end. */
  public int fill() throws IOException {
    CharBuffer out = CharBuffer.wrap(chars);
    while (out.remaining() > 1) {
      CoderResult result = decoder.decode(bytes, out, ended);
      if (result.isError() && out.hasRemaining()) {
        out.put(strayByte());
      } else if (!result.isUnderflow() || ended) {
        break;
      } else {
        readBytes();
      }
    }
    int count = out.position();
    if (!started && count > 0 && chars[0] == '\uFEFF') {
      System.arraycopy(chars, 1, chars, 0, --count);
    }
    started = true;
    return count;
  }

  /** The share of the file that has been read. */
  public double share() {
    return in.share();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private void readBytes() throws IOException {
    bytes.compact();
    int read = in.read(bytes.array(), bytes.position(), bytes.remaining());
    ended = read < 0;
    bytes.position(bytes.position() + Math.max(read, 0)).flip();
  }

  private char strayByte() {
    if (!guessedUtf8) {
      throw source.error(
          "the text is not valid "
              + decoder.charset()
              + "; save it as UTF-8, or name its encoding with `encoding`");
    }
    source.notice(
        "the text is not UTF-8, so it is read as Windows-1252 (`encoding` names another)");
    return new String(new byte[] {bytes.get()}, WINDOWS).charAt(0);
  }

  private static Charset detect(byte[] start) {
    if (start.length < 4) {
      return StandardCharsets.UTF_8;
    }
    int first = ByteBuffer.wrap(start).getInt();
    if (first == 0xfffe0000 || first == 0x0000feff) {
      return Charset.forName(first == 0x0000feff ? "UTF-32BE" : "UTF-32LE");
    }
    long even = IntStream.range(0, start.length / 2).filter(k -> start[2 * k] == 0).count();
    long odd = IntStream.range(0, start.length / 2).filter(k -> start[2 * k + 1] == 0).count();
    if (first >>> 16 == 0xfffe || (odd > start.length / 4 && even < odd / 8 + 1)) {
      return StandardCharsets.UTF_16LE;
    }
    if (first >>> 16 == 0xfeff || (even > start.length / 4 && odd < even / 8 + 1)) {
      return StandardCharsets.UTF_16BE;
    }
    return StandardCharsets.UTF_8;
  }
}
