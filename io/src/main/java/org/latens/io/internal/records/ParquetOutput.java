package org.latens.io.internal.records;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.dictionary.DictionaryValuesWriter.PlainBinaryDictionaryValuesWriter;
import org.apache.parquet.column.values.factory.DefaultV1ValuesWriterFactory;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.GroupWriter;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;

/**
 * Writes rows as Parquet. The library's own writer numbers a dictionary's texts as they come, which
 * would change the order of a categorical's names and drop those that no row has.
 */
final class ParquetOutput {
  private static final long ROW_GROUP_BYTES = 1 << 25;

  private final MessageType schema;
  private final BytesInputCompressor compressor;
  private final ParquetProperties properties;
  private final ParquetFileWriter file;
  private RowGroup group;

  /**
   * @param levels the names with which a column's dictionary starts
   * @param files the columns that hold whole files
   */
  ParquetOutput(
      MessageType schema,
      Function<String, List<String>> levels,
      List<List<String>> files,
      BytesInputCompressor compressor,
      OutputStream out)
      throws IOException {
    this.schema = schema;
    this.compressor = compressor;
    ParquetProperties.Builder builder =
        ParquetProperties.builder()
            .withValuesWriterFactory(new Writers(levels))
            // By default, sizes are first checked after 100 rows, which may be 100 photos.
            .withMinRowCountForPageSizeCheck(1);
    // Statistics would keep two whole files of each page until the end.
    files.stream()
        .map(path -> String.join(".", path))
        .forEach(
            column ->
                builder.withStatisticsEnabled(column, false).withDictionaryEncoding(column, false));
    properties = builder.build();
    file =
        new ParquetFileWriter(
            new Sink(out),
            schema,
            ParquetFileWriter.Mode.CREATE,
            ROW_GROUP_BYTES,
            0,
            null,
            properties);
    file.start();
    group = new RowGroup();
  }

  void write(Group row) throws IOException {
    group.writer.write(row);
    group.rows++;
    if (group.columns.getBufferedSize() > ROW_GROUP_BYTES) {
      group.finish();
      group = new RowGroup();
    }
  }

  void finish(Map<String, String> notes) throws IOException {
    group.finish();
    file.end(notes);
  }

  private final class RowGroup {
    final ColumnChunkPageWriteStore pages =
        new ColumnChunkPageWriteStore(
            compressor,
            schema,
            properties.getAllocator(),
            properties.getColumnIndexTruncateLength());
    final ColumnWriteStore columns = properties.newColumnWriteStore(schema, pages);
    final RecordConsumer records =
        new ColumnIOFactory().getColumnIO(schema).getRecordWriter(columns);
    final GroupWriter writer = new GroupWriter(records, schema);
    long rows;

    void finish() throws IOException {
      if (rows > 0) {
        records.flush();
        file.startBlock(rows);
        columns.flush();
        pages.flushToFileWriter(file);
        file.endBlock();
      }
      columns.close();
      pages.close();
    }
  }

  private static final class Writers extends DefaultV1ValuesWriterFactory {
    private final Function<String, List<String>> levels;

    Writers(Function<String, List<String>> levels) {
      this.levels = levels;
    }

    @Override
    @SuppressWarnings("deprecation") // Version 1 of the format has no other name for it.
    public ValuesWriter newValuesWriter(ColumnDescriptor column) {
      List<String> names = levels.apply(column.getPath()[0]);
      if (names.isEmpty()) {
        return super.newValuesWriter(column);
      }
      Encoding encoding = Encoding.PLAIN_DICTIONARY;
      ValuesWriter writer =
          new PlainBinaryDictionaryValuesWriter(
              Integer.MAX_VALUE, encoding, encoding, new HeapByteBufferAllocator());
      names.forEach(name -> writer.writeBytes(Binary.fromString(name)));
      // This forgets the values, and keeps the dictionary.
      writer.reset();
      return writer;
    }
  }

  /** A stream as the library's file. Closing it leaves the stream open. */
  private static final class Sink extends PositionOutputStream implements OutputFile {
    private final OutputStream out;
    private long position;

    Sink(OutputStream out) {
      this.out = out;
    }

    @Override
    public void write(int value) throws IOException {
      out.write(value);
      position++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
      position += length;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public PositionOutputStream create(long blockSize) {
      return this;
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSize) {
      return this;
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }
}
