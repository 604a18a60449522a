package org.latens.export;

import java.io.IOException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.latens.core.Media;
import org.latens.labels.Cleaning;
import org.latens.labels.image.Pictures;

/** The pictures in a report, as small JPEGs by row. Those that a reader meets first get one. */
final class Thumbnails {
  private static final int SIDE = 160;

  /** In the page, so that it can be mailed. */
  private static final long MOST_LETTERS = 4_000_000;

  /** Of the files that are decoded, which bounds the time. */
  private static final long MOST_BYTES_READ = 300_000_000;

  private static final int MOST = 1000;

  private Thumbnails() {}

  /** Takes from the doubtful rows, and for every four of them from each of the other lists. */
  static Map<String, String> of(Cleaning cleaning, List<Integer> outliers, List<Integer> copies) {
    Media pictures = cleaning.data().features().pictures().orElseThrow();
    Map<String, String> thumbnails = new LinkedHashMap<>();

    Set<Integer> rows = new LinkedHashSet<>();
    List<Cleaning.Tag> given = cleaning.tags();
    List<Cleaning.Tag> missing = cleaning.isSingleLabel() ? List.of() : cleaning.missing();
    for (int k = 0; k < 4 * MOST && rows.size() < MOST; k++) {
      Stream.of(given, missing).flatMap(nth(k)).forEach(tag -> rows.add(tag.row()));
      if (k % 4 == 0) {
        Stream.of(outliers, copies).flatMap(nth(k / 4)).forEach(rows::add);
      }
    }
    long letters = 0;
    long bytesRead = 0;
    for (int row : rows) {
      byte[] picture = bytes(pictures, row);
      String url =
          Pictures.thumbnail(picture, SIDE)
              .value()
              .map(jpeg -> "data:image/jpeg;base64," + Base64.getEncoder().encodeToString(jpeg))
              .orElse("");
      letters += url.length();
      bytesRead += picture.length;
      if (letters > MOST_LETTERS || bytesRead > MOST_BYTES_READ || thumbnails.size() == MOST) {
        break;
      }
      thumbnails.put(String.valueOf(row), url);
    }
    return thumbnails;
  }

  private static <T> Function<List<T>, Stream<T>> nth(int position) {
    return list -> position < list.size() ? Stream.of(list.get(position)) : Stream.empty();
  }

  /** The encoding has named the files that cannot be read. */
  private static byte[] bytes(Media pictures, int row) {
    try {
      return pictures.read(row);
    } catch (IOException e) {
      return new byte[0];
    }
  }
}
