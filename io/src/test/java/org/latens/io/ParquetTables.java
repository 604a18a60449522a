package org.latens.io;

import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;

/** Parquet files as the library itself writes and reads them. */
final class ParquetTables {
  record Stored(MessageType schema, Map<String, String> notes, List<Group> rows) {
    /** Each row's values in one column, as they are stored. */
    List<String> column(String name) {
      int field = schema.getFieldIndex(name);
      return rows.stream().map(row -> stored(row, field)).toList();
    }
  }

  private ParquetTables() {}

  static Path write(Path file, MessageType schema, List<Group> rows) throws IOException {
    Files.createDirectories(file.getParent());
    try (var writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withConf(new PlainParquetConfiguration())
            .withCodecFactory(new Codecs())
            .withType(schema)
            .build()) {
      for (Group row : rows) {
        writer.write(row);
      }
    }
    return file;
  }

  static Stored read(Path file) throws IOException {
    var options =
        ParquetReadOptions.builder(new PlainParquetConfiguration()).withCodecFactory(new Codecs());
    try (var reader = ParquetFileReader.open(new LocalInputFile(file), options.build())) {
      MessageType schema = reader.getFileMetaData().getSchema();
      List<Group> rows = new ArrayList<>();
      for (var pages = reader.readNextRowGroup();
          pages != null;
          pages = reader.readNextRowGroup()) {
        var groups =
            new ColumnIOFactory()
                .getColumnIO(schema)
                .getRecordReader(pages, new GroupRecordConverter(schema));
        for (long row = 0; row < pages.getRowCount(); row++) {
          rows.add(groups.read());
        }
      }
      return new Stored(schema, reader.getFileMetaData().getKeyValueMetaData(), rows);
    }
  }

  private static String stored(Group group, int field) {
    List<String> values = new ArrayList<>();
    var type = group.getType().getType(field);
    for (int k = 0; k < group.getFieldRepetitionCount(field); k++) {
      if (type.isPrimitive()) {
        values.add(
            switch (type.asPrimitiveType().getPrimitiveTypeName()) {
              case BINARY, FIXED_LEN_BYTE_ARRAY -> latin(group.getBinary(field, k).getBytes());
              case INT96 -> latin(group.getInt96(field, k).getBytes());
              default -> group.getValueToString(field, k);
            });
      } else {
        List<String> inner = new ArrayList<>();
        for (int child = 0; child < type.asGroupType().getFieldCount(); child++) {
          inner.add(stored(group.getGroup(field, k), child));
        }
        values.add(type.getName().equals("list") ? inner.get(0) : inner.toString());
      }
    }
    return values.isEmpty() && !type.getName().equals("list") ? "null" : String.join(" ", values);
  }

  private static String latin(byte[] bytes) {
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }

  /** Writes no compression, and reads none or Snappy. */
  private static final class Codecs implements CompressionCodecFactory {
    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName codec) {
      return new BytesInputCompressor() {
        @Override
        public BytesInput compress(BytesInput page) {
          return page;
        }

        @Override
        public CompressionCodecName getCodecName() {
          return CompressionCodecName.UNCOMPRESSED;
        }

        @Override
        public void release() {}
      };
    }

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
      return new BytesInputDecompressor() {
        @Override
        public BytesInput decompress(BytesInput page, int size) throws IOException {
          byte[] packed = page.toInputStream().readAllBytes();
          if (codec == CompressionCodecName.UNCOMPRESSED) {
            return BytesInput.from(packed);
          }
          byte[] plain = new byte[size];
          new SnappyDecompressor().decompress(packed, 0, packed.length, plain, 0, size);
          return BytesInput.from(plain);
        }

        @Override
        public void decompress(ByteBuffer page, int length, ByteBuffer into, int size) {
          throw new UnsupportedOperationException();
        }

        @Override
        public void release() {}
      };
    }

    @Override
    public void release() {}
  }
}
