package org.latens.export;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.latens.core.LabelSets;
import org.latens.core.internal.AtomicFile;
import org.latens.io.internal.CsvWriter;
import org.latens.io.internal.tags.TagLists;

/** A CSV file as a header and a way to write its rows. */
final class Csv {
  @FunctionalInterface
  interface Rows {
    void writeTo(CsvWriter csv) throws IOException;
  }

  private Csv() {}

  static AtomicFile.Content file(List<String> header, Rows rows) {
    return out -> {
      CsvWriter csv = new CsvWriter(out);
      csv.row(header);
      rows.writeTo(csv);
      csv.flush();
    };
  }

  /** A row's labels in one cell. */
  static String tagList(LabelSets sets, int row) {
    return tagList(Arrays.stream(sets.row(row)).mapToObj(sets.names()::get).toList());
  }

  static String tagList(List<String> tags) {
    return TagLists.inOneCell(tags);
  }

  static String yesOrNo(boolean value) {
    return value ? "yes" : "no";
  }
}
