package org.latens.review;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.latens.core.TaggedData;
import org.latens.export.internal.Fingerprint;
import org.latens.io.internal.CsvWriter;
import org.latens.io.internal.sheet.TextRecord;

/** The file that says, beside the sheets, what each of their rows looked like. */
final class RowChecks {
  static final String FILE = "row-checks.csv";

  private RowChecks() {}

  /** The fingerprints by id that an earlier run left in a folder, if it left any. */
  static Map<String, Fingerprint> in(Path folder) {
    Map<String, Fingerprint> byId = new LinkedHashMap<>();
    if (Files.isRegularFile(folder.resolve(FILE))) {
      for (TextRecord line : TextRecord.readAll(folder.resolve(FILE), List.of("id", "check"))) {
        String sketch = line.columns().contains("sketch") ? line.get("sketch") : "";
        byId.put(line.get("id"), Fingerprint.parse(line.get("check") + "-" + sketch));
      }
    }
    return byId;
  }

  static void write(TaggedData data, OutputStream out) throws IOException {
    CsvWriter csv = new CsvWriter(out);
    csv.row(List.of("id", "check", "sketch"));
    for (int row = 0; row < data.rows(); row++) {
      Fingerprint print = Fingerprint.of(data, row);
      csv.row(List.of(data.features().ids().get(row), print.check(), print.sketch()));
    }
    csv.flush();
  }
}
