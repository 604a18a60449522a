package org.latens.io.internal.records;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;
import org.latens.io.internal.records.ParquetTable.Part;

/** A column of whole files, over all the parts of a Parquet table. */
final class FileColumn implements RecordFile.Embedded {
  /** Each may hold a page, and threads that read in step may be on both sides of a part's end. */
  private static final int MOST_OPEN = 2;

  private record Open(Part part, ParquetBytes bytes) {}

  private final List<Part> parts;
  private final List<String> path;
  private final List<Open> open = new ArrayList<>();

  private FileColumn(List<Part> parts, List<String> path) {
    this.parts = parts;
    this.path = path;
  }

  static List<FileColumn> in(ParquetTable table) {
    return table.schema.getColumns().stream()
        .filter(FileColumn::holdsBytes)
        .map(column -> new FileColumn(table.parts, List.of(column.getPath())))
        .filter(column -> isOfHuggingFace(table, column.path) || column.type().isPresent())
        .toList();
  }

  @Override
  public List<String> path() {
    return path;
  }

  @Override
  public byte @Nullable [] read(long record) throws IOException {
    int last = parts.size() - 1;
    while (parts.get(last).firstRecord() > record) {
      last--;
    }
    return bytes(parts.get(last)).read(record - parts.get(last).firstRecord());
  }

  /** Some of a part's records for the library's reader, counted from the table's start. */
  PageReader pages(Part part, long from, long count) {
    return bytes(part).pages(from - part.firstRecord(), count);
  }

  private synchronized ParquetBytes bytes(Part part) {
    for (Open earlier : open) {
      if (earlier.part.file().equals(part.file())) {
        return earlier.bytes;
      }
    }
    ColumnDescriptor column =
        part.about().getSchema().getColumnDescription(path.toArray(String[]::new));
    open.add(0, new Open(part, new ParquetBytes(part.file(), column, part.blocks())));
    open.subList(Math.min(MOST_OPEN, open.size()), open.size()).clear();
    return open.get(0).bytes;
  }

  private static boolean holdsBytes(ColumnDescriptor column) {
    return column.getMaxRepetitionLevel() == 0
        && column.getPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.BINARY
        && column.getPrimitiveType().getLogicalTypeAnnotation() == null;
  }

  /** Its pictures and sounds are groups of bytes and path. */
  private static boolean isOfHuggingFace(ParquetTable table, List<String> path) {
    return path.size() == 2
        && path.get(1).equals("bytes")
        && table.schema.containsPath(new String[] {path.get(0), "path"});
  }
}
