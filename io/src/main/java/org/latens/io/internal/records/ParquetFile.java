package org.latens.io.internal.records;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.core.internal.Memory;
import org.latens.io.internal.Archive;
import org.latens.io.internal.Limits;
import org.latens.io.internal.Source;

/** A Parquet file, of which one row group is in memory at a time. */
final class ParquetFile implements RecordFile {
  private interface Step<T> {
    T run() throws IOException;
  }

  private interface GroupVisitor {
    boolean visit(Group group, Map<String, @Nullable Object> record, long number)
        throws IOException;
  }

  private final Source source;
  private final FileMetaData about;
  private final long rows;

  private ParquetFile(Source source) throws IOException {
    this.source = source;
    try (ParquetFileReader reader = guarded(this::reader)) {
      about = reader.getFileMetaData();
      rows = reader.getRecordCount();
      checkLimits(reader.getRowGroups(), guarded(about.getSchema()::getPaths));
    }
  }

  static RecordFile open(Source source) throws IOException {
    if (source.isPacked()) {
      throw source.error("a Parquet file cannot be read inside an archive; unpack it first");
    }
    return new ParquetFile(source);
  }

  @Override
  public String extension() {
    return "parquet";
  }

  @Override
  public void forEachShape(Visitor visitor) {
    visitor.visit(ParquetValues.shape(about.getSchema()), 0, 0);
  }

  @Override
  public void forEach(Visitor visitor) throws IOException {
    forEachGroup(
        (group, record, number) -> visitor.visit(record, number, (double) number / (double) rows));
  }

  @Override
  public void copy(List<List<String>> paths, boolean joined, Editor editor, OutputStream out)
      throws IOException {
    try (ParquetCopy copy = new ParquetCopy(about, paths, joined, new ParquetCodecs(source), out)) {
      forEachGroup(
          (group, record, number) -> {
            if (editor.edit(record)) {
              copy.write(group, record);
            }
            return true;
          });
    }
  }

  private void forEachGroup(GroupVisitor visitor) throws IOException {
    source.requireUnchanged();
    MessageType schema = about.getSchema();
    long number = 0;
    try (ParquetFileReader reader = guarded(this::reader)) {
      for (int block = 0; block < reader.getRowGroups().size(); block++) {
        int index = block;
        long count = reader.getRowGroups().get(block).getRowCount();
        if (count == 0) {
          continue;
        }
        try (PageReadStore pages = guarded(() -> reader.readRowGroup(index))) {
          RecordReader<Group> groups =
              guarded(
                  () ->
                      new ColumnIOFactory(about.getCreatedBy())
                          .getColumnIO(schema)
                          .getRecordReader(pages, new GroupRecordConverter(schema)));
          for (long row = 0; row < count; row++) {
            Group group = guarded(groups::read);
            if (!visitor.visit(group, guarded(() -> ParquetValues.record(group)), ++number)) {
              return;
            }
          }
        }
      }
    }
  }

  private ParquetFileReader reader() throws IOException {
    return ParquetFileReader.open(
        new LocalInputFile(source.path()),
        ParquetReadOptions.builder(new PlainParquetConfiguration())
            .withCodecFactory(new ParquetCodecs(source))
            .usePageChecksumVerification(true)
            .build());
  }

  /** The library trusts the sizes in the footer. */
  private void checkLimits(List<BlockMetaData> blocks, List<String[]> paths) {
    if (paths.size() > Limits.PARQUET_COLUMNS
        || paths.stream().anyMatch(path -> path.length > Limits.NESTING)) {
      throw source.error(
          "the file is past the limit of %s columns, or of %s levels of nesting"
              .formatted(Limits.PARQUET_COLUMNS, Limits.NESTING));
    }
    double unpacked = 0;
    for (BlockMetaData block : blocks) {
      double packed = 0;
      for (ColumnChunkMetaData chunk : block.getColumns()) {
        packed += (double) chunk.getTotalSize();
        unpacked += (double) Math.max(chunk.getValueCount(), chunk.getTotalUncompressedSize());
      }
      if (packed > (double) source.size() || block.getRowCount() < 0) {
        throw damaged(new IOException("a row group is larger than the file"));
      }
      Memory.require("reading a row group of " + source.name(), 2 * packed);
    }
    if (Math.max(unpacked, (double) rows) > (double) Archive.mostBytes(source.size())) {
      throw source.error(
          "the values fill over %s times the file's size, which is the limit; if it is real data, save it as CSV"
              .formatted(Limits.EXPANSION));
    }
  }

  /** The library reports damage through any exception, and words one with a class of Hadoop's. */
  private <T> T guarded(Step<T> step) {
    try {
      return step.run();
    } catch (InputException e) {
      throw e;
    } catch (IOException | RuntimeException | StackOverflowError | NoClassDefFoundError e) {
      throw damaged(e);
    }
  }

  private InputException damaged(Throwable cause) {
    return new InputException(
        source.name()
            + ": this is not a Parquet file, or it is damaged or encrypted; copy or save it again",
        cause);
  }
}
