package org.latens.io.internal;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.core.internal.Names;

/** Finds the data in a zip archive, and bounds what any archive may expand to. */
public final class Archive {
  private static final Pattern LITTER = Pattern.compile("(?s)(.*/)?(__MACOSX/.*|\\.[^/]*)|.*/");
  private static final Pattern COMPANION =
      Pattern.compile("(?is).*\\.(xml|md|pdf|html?)|(.*/)?(readme|licen[cs]e)[^/]*");

  private Archive() {}

  public static boolean isGzip(byte[] start) {
    return start.length >= 2 && start[0] == 0x1f && start[1] == (byte) 0x8b;
  }

  public static boolean isZip(byte[] start) {
    return start.length >= 4 && start[0] == 'P' && start[1] == 'K' && start[2] < 8 && start[3] < 9;
  }

  public static long mostBytes(long packedBytes) {
    return Math.max(Limits.FREE_EXPANSION, Limits.EXPANSION * packedBytes);
  }

  public static InputException expandsTooFar(Source source) {
    return source.error(
        "the archive expands to more than %s times its size, which is the limit; if it is real data, unpack it first"
            .formatted(Limits.EXPANSION));
  }

  /** The one data file in an archive; null if the archive is itself a document. */
  static @Nullable String dataEntry(Path path, @Nullable String chosen) throws IOException {
    List<String> all = entries(path);
    if (all.contains("[Content_Types].xml")) {
      return null;
    }
    if (all.contains("mimetype")) {
      throw new InputException(path + ": this is an OpenDocument file; save it as .xlsx or .csv");
    }
    List<String> data = all.stream().filter(name -> !COMPANION.matcher(name).matches()).toList();
    if (data.size() == 1) {
      return data.get(0);
    }
    for (int k = 0; k < data.size(); k++) {
      String name = data.get(k);
      if (name.equals(chosen)
          || name.endsWith("/" + chosen)
          || String.valueOf(k + 1).equals(chosen)) {
        return name;
      }
    }
    throw data.isEmpty()
        ? InputException.of("%s: the archive holds no data file", path)
        : InputException.of(
            "%s: the archive holds %s; choose one with `sheet` NAME", path, Names.quote(data));
  }

  static List<String> entries(Path path) throws IOException {
    try (ZipFile zip = openZip(path)) {
      if (zip.size() > Limits.ENTRIES) {
        throw new InputException(
            "%s: the archive has %s entries, and the limit is %s; unpack the one with the data"
                .formatted(path, zip.size(), Limits.ENTRIES));
      }
      return zip.stream()
          .map(ZipEntry::getName)
          .filter(name -> !LITTER.matcher(name).matches())
          .toList();
    }
  }

  /** Reads one entry, and checks at its end that it is whole. */
  static Input open(Source source, String name) throws IOException {
    ZipFile zip = openZip(source.path());
    try {
      ZipEntry entry = zip.getEntry(name);
      if (entry.getSize() > mostBytes(source.size())) {
        throw expandsTooFar(source);
      }
      return new Input(source, new Checked(zip, entry), entry.getSize());
    } catch (IOException | RuntimeException e) {
      zip.close();
      throw e;
    }
  }

  public static ZipFile openZip(Path path) throws IOException {
    // Windows writes names in a local code page; entries marked as UTF-8 are still read as such.
    return new ZipFile(path.toFile(), StandardCharsets.ISO_8859_1);
  }

  /** ZipFile itself verifies neither an entry's length nor its checksum. */
  private static final class Checked extends FilterInputStream {
    private final ZipFile zip;
    private final ZipEntry entry;
    private final CRC32 checksum;
    private long count;

    Checked(ZipFile zip, ZipEntry entry) throws IOException {
      this(zip, entry, zip.getInputStream(entry), new CRC32());
    }

    private Checked(ZipFile zip, ZipEntry entry, InputStream in, CRC32 checksum) {
      super(new CheckedInputStream(in, checksum));
      this.zip = zip;
      this.entry = entry;
      this.checksum = checksum;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int read = in.read(bytes, offset, length);
      count += Math.max(read, 0);
      if (count > entry.getSize() || (read < 0 && checksum.getValue() != entry.getCrc())) {
        throw new ZipException("an entry does not match its recorded length or checksum");
      }
      return read;
    }

    @Override
    public void close() throws IOException {
      zip.close();
    }
  }
}
