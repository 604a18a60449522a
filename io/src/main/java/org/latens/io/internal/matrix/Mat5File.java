package org.latens.io.internal.matrix;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.InflaterInputStream;
import org.latens.io.internal.Limits;
import org.latens.io.internal.Source;

/**
 * A MAT 5 file (MATLAB's -v6 and -v7). Values are streamed into a {@link ColumnStore}, so a dense
 * matrix of zeros never exists in memory and no size in a header is trusted. The library that
 * writes these files does neither, and the limits in docs/formats.md promise both.
 */
final class Mat5File implements MatVariables {
  private static final int HEADER = 128;
  private static final int MOST_DEFLATE = 1040;

  /** Enough of a variable's start to hold its name and shape, even if compressed. */
  private static final int PREVIEW = 4096;

  private interface Reading<T> {
    T from(Mat5Stream stream) throws IOException;
  }

  private final Source source;
  private final ByteOrder order;
  private final Map<Variable, Long> offsets = new LinkedHashMap<>();

  Mat5File(Source source) throws IOException {
    this.source = source;
    try (InputStream in = source.openBuffered()) {
      byte[] header = in.readNBytes(HEADER);
      String mark = header.length < HEADER ? "" : "" + (char) header[126] + (char) header[127];
      if (!mark.equals("IM") && !mark.equals("MI")) {
        throw source.error("this is not a MATLAB file of version 5 or later; save it with -v7");
      }
      order = mark.equals("IM") ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
      index(in);
    }
  }

  @Override
  public List<Variable> list() {
    return List.copyOf(offsets.keySet());
  }

  @Override
  public ColumnStore read(Variable variable) throws IOException {
    String job = "reading " + variable.describe() + " from " + source.name();
    return at(
        variable,
        stream ->
            variable.kind() == Kind.SPARSE
                ? stream.sparse(variable, job)
                : stream.dense(variable, job));
  }

  @Override
  public List<String> texts(Variable variable) throws IOException {
    return at(
        variable,
        stream -> {
          if (variable.kind() == Kind.TEXT) {
            // MATLAB counts UTF-16 units, and scipy whole characters.
            String all = stream.text();
            boolean units = all.length() == variable.rows() * variable.columns();
            return MatVariables.rows((units ? all.chars() : all.codePoints()).toArray(), variable);
          }
          List<String> texts = new ArrayList<>();
          while (texts.size() < variable.rows() * variable.columns()) {
            String text = stream.cellText();
            if (text == null) {
              return List.of();
            }
            texts.add(text);
          }
          return texts;
        });
  }

  @Override
  public void close() {}

  private void index(InputStream in) throws IOException {
    long offset = HEADER;
    for (int count = 0; hasMore(in); count++) {
      if (count == Limits.ENTRIES) {
        throw source.error("there are over " + Limits.ENTRIES + " variables; save only the data");
      }
      Mat5Stream.Element element = new Mat5Stream(source, in, order, source.mostBytes()).next();
      byte[] start = in.readNBytes((int) Math.min(element.bytes(), PREVIEW));
      in.skipNBytes(element.bytes() - start.length);
      if (element.type() == Mat5Stream.MATRIX || element.type() == Mat5Stream.COMPRESSED) {
        try (InputStream data = unpacked(element, new ByteArrayInputStream(start))) {
          Variable variable = enter(element, data).header();
          if (!variable.name().isEmpty()) {
            offsets.put(variable, offset);
          }
        }
      }
      offset += 8 + element.bytes();
    }
  }

  private <T> T at(Variable variable, Reading<T> reading) throws IOException {
    try (InputStream in = source.openBuffered()) {
      in.skipNBytes(Objects.requireNonNull(offsets.get(variable)));
      Mat5Stream.Element element = new Mat5Stream(source, in, order, source.mostBytes()).next();
      try (InputStream data = unpacked(element, in)) {
        Mat5Stream stream = enter(element, data);
        stream.header();
        T result = reading.from(stream);
        if (element.type() == Mat5Stream.COMPRESSED) {
          // Passing the end makes the inflater verify its checksum.
          data.readNBytes(PREVIEW);
        }
        return result;
      }
    }
  }

  private static InputStream unpacked(Mat5Stream.Element element, InputStream in) {
    return element.type() == Mat5Stream.COMPRESSED
        ? new BufferedInputStream(new InflaterInputStream(in), 256)
        : in;
  }

  private Mat5Stream enter(Mat5Stream.Element element, InputStream data) throws IOException {
    if (element.type() == Mat5Stream.MATRIX) {
      return new Mat5Stream(source, data, order, element.bytes());
    }
    Mat5Stream stream = new Mat5Stream(source, data, order, element.bytes() * MOST_DEFLATE);
    stream.next();
    return stream;
  }

  private static boolean hasMore(InputStream in) throws IOException {
    in.mark(8);
    boolean more = in.readNBytes(8).length == 8;
    in.reset();
    return more;
  }
}
