package org.latens.review;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.io.DataFiles;
import org.latens.io.TextRecord;

/**
 * A checksum of each row's features, kept beside review.csv when rows are known only by number. It
 * lets a later run see whether a number still means the same row.
 */
final class RowChecks {
  static final String FILE = "row-checks.csv";

  private static final long PRIME = 0x9e3779b97f4a7c15L;

  private final Map<String, String> byId;
  private final Map<String, String> idByCheck = new HashMap<>();

  private RowChecks(Map<String, String> byId) {
    this.byId = byId;
    byId.forEach((id, check) -> idByCheck.putIfAbsent(check, id));
  }

  static RowChecks of(Features features) {
    Map<String, String> byId = new LinkedHashMap<>();
    for (int row = 0; row < features.rows(); row++) {
      byId.put(features.ids().get(row), "c" + Long.toHexString(checksum(features, row)));
    }
    return new RowChecks(byId);
  }

  /** The checks that an earlier run left in a folder; none if it left none. */
  static RowChecks in(Path folder) {
    Map<String, String> byId = new LinkedHashMap<>();
    if (Files.isRegularFile(folder.resolve(FILE))) {
      for (TextRecord line : DataFiles.readRecords(folder.resolve(FILE), List.of("id", "check"))) {
        byId.put(line.get("id"), line.get("check"));
      }
    }
    return new RowChecks(byId);
  }

  /** Whether this row has the same features now as it had earlier. */
  boolean confirms(RowChecks earlier, String id) {
    String check = earlier.byId.get(id);
    return check != null && check.equals(byId.get(id));
  }

  /** The row's number now, if its earlier features are found under another. */
  Optional<String> movedTo(RowChecks earlier, String id) {
    return confirms(earlier, id)
        ? Optional.empty()
        : Optional.ofNullable(earlier.byId.get(id)).map(idByCheck::get);
  }

  void writeTo(OutputStream out) throws IOException {
    out.write("id,check\n".getBytes(StandardCharsets.UTF_8));
    for (Map.Entry<String, String> row : byId.entrySet()) {
      out.write((row.getKey() + "," + row.getValue() + "\n").getBytes(StandardCharsets.UTF_8));
    }
  }

  private static long checksum(Features features, int row) {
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
    return sum[0];
  }

  private static long fold(long sum, long value) {
    long product = (sum ^ value) * PRIME;
    return product ^ (product >>> 29);
  }
}
