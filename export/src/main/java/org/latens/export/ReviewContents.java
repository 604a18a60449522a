package org.latens.export;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.TaggedData;
import org.latens.export.internal.Fingerprint;
import org.latens.export.internal.RowContent;

/** What the report's review table shows of each row, and the check by which it knows the row. */
final class ReviewContents {
  /** A row is shown whole up to this many values. Of a wider one, a few give the idea. */
  private static final int MOST_VALUES = 200;

  private static final int SOME_VALUES = 24;

  /** The rows' content ends here, so that the page can be mailed. */
  private static final long MOST_LETTERS = 10_000_000;

  /** For the first rows. Those that are shown whole have their {@link #packed} "numbers" apart. */
  final List<Map<String, Object>> fields = new ArrayList<>();

  final List<String> checks = new ArrayList<>();

  private final Features features;
  private final int[] packedColumns;

  /** {@code others} are the columns to show beside the features. */
  ReviewContents(TaggedData data, List<Column.Text> others, Collection<Integer> rows) {
    features = data.features();
    List<String> names = features.numericNames();
    boolean whole = names.size() + features.categories().size() <= MOST_VALUES;
    packedColumns =
        IntStream.range(0, whole ? names.size() : 0)
            .filter(column -> RowContent.isWorthShowing(names.get(column)))
            .toArray();
    long letters = 0;
    for (int row : rows) {
      if (letters >= MOST_LETTERS) {
        checks.add(Fingerprint.check(features, row));
        continue;
      }
      RowContent content =
          (whole
                  ? RowContent.withoutNumbers(features, row, names.size() - packedColumns.length)
                  : RowContent.of(features, row, SOME_VALUES))
              .with(others, row);
      Map<String, Object> own = content.fields();
      String check = Fingerprint.of(data, row).text();
      letters += content.letters() + check.length();
      if (packedColumns.length > 0) {
        String numbers = packed(row);
        own.put("numbers", numbers);
        letters += numbers.length();
      }
      fields.add(own);
      checks.add(check);
    }
  }

  List<String> numberNames() {
    return Arrays.stream(packedColumns).mapToObj(features.numericNames()::get).toList();
  }

  /** Big-endian doubles in Base64, which keeps every digit in half the room of decimals. */
  private String packed(int row) {
    double[] values = features.numeric().row(row);
    ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * packedColumns.length);
    for (int column : packedColumns) {
      bytes.putDouble(values[column]);
    }
    return Base64.getEncoder().encodeToString(bytes.array());
  }
}
