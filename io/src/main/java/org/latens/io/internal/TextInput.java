package org.latens.io.internal;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.nio.charset.Charset;

/** The characters of a text file, without its byte-order mark. */
public final class TextInput extends PushbackReader {
  private static final int START = 1 << 16;
  private static final char MARK = '\uFEFF';

  private final Input bytes;

  private TextInput(Input bytes, Charset charset) {
    super(new InputStreamReader(bytes, charset.newDecoder()));
    this.bytes = bytes;
  }

  public static TextInput open(Source source) throws IOException {
    Charset charset = source.charset();
    TextInput in = new TextInput(source.open(), charset);
    try {
      if (in.peek() == MARK) {
        in.read();
      }
      return in;
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }

  /** The first characters of a file. */
  public static String start(Source source) throws IOException {
    return new String(source.start(START), source.charset()).replaceFirst("^" + MARK, "");
  }

  /** The next character, which stays unread; -1 at the end. */
  public int peek() throws IOException {
    int next = read();
    if (next >= 0) {
      unread(next);
    }
    return next;
  }

  /** The share of the file that has been read. */
  public double share() {
    return bytes.share();
  }
}
