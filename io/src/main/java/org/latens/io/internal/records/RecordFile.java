package org.latens.io.internal.records;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.MediaFiles;
import org.latens.io.internal.Source;
import org.latens.io.internal.cells.Meaning;

/**
 * A file of records, whose values are those of {@link JsonValues}. It is read again on each pass.
 */
public interface RecordFile {
  /** Takes a record, its line or number, and the share of the file read. False ends the pass. */
  interface Visitor {
    boolean visit(Map<String, @Nullable Object> record, long place, double share);
  }

  /** Changes a record in place, at the paths that were announced. False leaves it out. */
  interface Editor {
    boolean edit(Map<String, @Nullable Object> record);
  }

  /** A field that holds whole files, which a pass over the records leaves out. */
  interface Embedded {
    List<String> path();

    /** The file in the record at this position, from 0; null if it has none. */
    byte @Nullable [] read(long record) throws IOException;

    /** The kind of the first picture or sound among the first few records. */
    default Optional<String> type() {
      try {
        for (int record = 0; record < 20; record++) {
          Optional<String> type = Optional.ofNullable(read(record)).flatMap(MediaFiles::type);
          if (type.isPresent()) {
            return type;
          }
        }
        return Optional.empty();
      } catch (IOException damaged) {
        return Optional.empty();
      }
    }
  }

  static boolean isOne(Source source) throws IOException {
    return isParquet(source)
        || List.of("json", "jsonl", "ndjson").contains(source.extension())
        || text(source).matches("(?s)(\\[\\s*+)?\\{\\s*+(\"([^\"\\\\]|\\\\.)*+\"\\s*+:|}).*");
  }

  static boolean isJson(Source source) throws IOException {
    return isOne(source) && !isParquet(source);
  }

  static RecordFile open(Source source) throws IOException {
    return isParquet(source)
        ? ParquetFile.open(source)
        : JsonFile.open(source, text(source).startsWith("["));
  }

  /** A header of CSV could start with the same four letters, but no control character follows. */
  private static boolean isParquet(Source source) throws IOException {
    return source.extension().equals("parquet")
        || new String(source.start(5), StandardCharsets.ISO_8859_1).matches("PAR[1E][\\x0e-\\x1f]");
  }

  /** The file's start, near enough in any of JSON's encodings to show its punctuation. */
  private static String text(Source source) throws IOException {
    return new String(source.start(512), StandardCharsets.ISO_8859_1)
        .replaceAll("[\\x00\\x80-\\xff]", "")
        .stripLeading();
  }

  /** jsonl, json or parquet; empty if the records cannot be copied. */
  String extension();

  void forEach(Visitor visitor) throws IOException;

  default List<Embedded> embedded() {
    return List.of();
  }

  default Meaning meaning(List<String> path) {
    return Meaning.NONE;
  }

  /** Visits enough records to show every field. */
  default void forEachShape(Visitor visitor) throws IOException {
    forEach(visitor);
  }

  /**
   * Writes the records again, and leaves the stream open.
   *
   * @param paths the fields that the editor sets; one that is new holds lists of texts
   * @param joined whether a field of single numbers may be set to a text of several
   */
  void copy(List<List<String>> paths, boolean joined, Editor editor, OutputStream out)
      throws IOException;
}
