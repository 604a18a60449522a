package org.latens.export.internal;

import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.Media;
import org.latens.core.TaggedData;

/**
 * What a row looked like, in a form by which it can be known again. It is stored in users' folders
 * and browsers, so the way it is computed cannot change.
 *
 * @param check a checksum of all the row's features
 * @param sketch "v", the hashes of up to eight of its values and words, "t", and the hashes of its
 *     tags, four hexadecimal digits each. It outlasts a corrected word or a new column. Empty where
 *     only the checksum was kept.
 */
public record Fingerprint(String check, String sketch) {
  public static final Fingerprint UNKNOWN = new Fingerprint("", "");

  private static final long PRIME = 0x9e3779b97f4a7c15L;
  private static final int SAMPLE = 8;
  private static final int DIGITS = 4;

  /** A longer run, as in a script without spaces, counts as its overlapping pieces. */
  private static final int LONGEST_WORD = 24;

  private static final int PIECE = 3;

  public static Fingerprint of(TaggedData data, int row) {
    TreeSet<Integer> sample = new TreeSet<>();
    forEachValue(
        data.features(),
        row,
        hash -> {
          if ((sample.size() < SAMPLE || hash < sample.last())
              && sample.add(hash)
              && sample.size() > SAMPLE) {
            sample.pollLast();
          }
        });
    StringBuilder sketch = new StringBuilder("v");
    sample.forEach(hash -> sketch.append(digits(hash)));
    sketch.append('t');
    for (int label : data.candidates().row(row)) {
      sketch.append(tagHash(data.candidates().names().get(label)));
    }
    return new Fingerprint(check(data.features(), row), sketch.toString());
  }

  /** The inverse of {@link #text()}. Any other text gives no sketch. */
  public static Fingerprint parse(String text) {
    String[] parts = text.split("-", 2);
    boolean hasSketch = parts.length == 2 && parts[1].matches("v[0-9a-f]*t[0-9a-f]*");
    return new Fingerprint(parts[0], hasSketch ? parts[1] : "");
  }

  public static String check(Features features, int row) {
    long[] sum = {1};
    features
        .numeric()
        .forEachNonZero(
            row,
            (column, value) -> sum[0] = fold(fold(sum[0], column), Double.doubleToLongBits(value)));
    for (List<Column.Text> columns : List.of(features.categories(), features.texts())) {
      for (Column.Text column : columns) {
        sum[0] = fold(sum[0], String.valueOf(column.get(row)).hashCode());
      }
    }
    // Not a picture's vector, which differs between encoders and kinds of processor.
    features.pictures().ifPresent(pictures -> sum[0] = fold(sum[0], content(pictures, row)));
    return "c" + Long.toHexString(sum[0]);
  }

  public static String tagHash(String label) {
    return digits(hash(0, label.hashCode()));
  }

  public String text() {
    return sketch.isEmpty() ? check : check + "-" + sketch;
  }

  /** The {@link #tagHash} of each tag that the row had. */
  public List<String> tags() {
    return hashes(sketch.indexOf('t') + 1, sketch.length());
  }

  public boolean hasValues() {
    return sketch.indexOf('t') > 1;
  }

  /** Whether a row has more than half of the sampled values. */
  public boolean resembles(Features features, int row) {
    IntStream.Builder values = IntStream.builder();
    forEachValue(features, row, values);
    Set<String> present = values.build().mapToObj(Fingerprint::digits).collect(Collectors.toSet());
    List<String> sample = hashes(1, sketch.indexOf('t'));
    return 2 * sample.stream().filter(present::contains).count() > sample.size();
  }

  private static long content(Media pictures, int row) {
    String digest = pictures.digest(row);
    return digest.isEmpty()
        ? String.valueOf(pictures.nameOf(row)).hashCode()
        : HexFormat.fromHexDigitsToLong(digest, 0, 16);
  }

  private List<String> hashes(int from, int to) {
    return IntStream.range(0, (to - from) / DIGITS)
        .mapToObj(k -> sketch.substring(from + k * DIGITS, from + (k + 1) * DIGITS))
        .toList();
  }

  private static void forEachValue(Features features, int row, IntConsumer action) {
    features.pictures().ifPresent(pictures -> action.accept(hash(0, content(pictures, row))));
    List<String> names = features.numericNames();
    features
        .numeric()
        .forEachNonZero(
            row,
            (column, value) ->
                action.accept(hash(names.get(column).hashCode(), Double.doubleToLongBits(value))));
    for (List<Column.Text> columns : List.of(features.categories(), features.texts())) {
      for (Column.Text column : columns) {
        String text = column.get(row);
        if (text != null) {
          for (String word : text.split(" ", -1)) {
            int length = word.length() > LONGEST_WORD ? PIECE : word.length();
            for (int start = 0; start + length <= word.length(); start++) {
              String piece = word.substring(start, start + length);
              action.accept(hash(column.name().hashCode(), piece.hashCode()));
            }
          }
        }
      }
    }
  }

  /** The high bits choose the sample and the low bits are kept, so these stay evenly spread. */
  private static String digits(int hash) {
    return HexFormat.of().toHexDigits((short) hash);
  }

  private static int hash(int name, long value) {
    return (int) (fold(fold(fold(1, name), value), 0) >>> 32);
  }

  private static long fold(long sum, long value) {
    long product = (sum ^ value) * PRIME;
    return product ^ (product >>> 29);
  }
}
