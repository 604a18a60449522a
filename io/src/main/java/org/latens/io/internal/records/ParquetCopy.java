package org.latens.io.internal.records;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/**
 * Writes a Parquet file's rows again, with its schema and metadata, and new values at some paths.
 */
final class ParquetCopy implements Closeable {
  private static final long ROW_GROUP_BYTES = 1 << 25;

  private final Set<List<String>> paths;
  private final Set<List<String>> ancestors = new HashSet<>();
  private final MessageType schema;
  private final ParquetWriter<Group> writer;
  private boolean retyped;

  ParquetCopy(
      FileMetaData about,
      List<List<String>> paths,
      boolean joined,
      List<RecordFile.Embedded> files,
      ParquetCodecs codecs,
      OutputStream out)
      throws IOException {
    this.paths = Set.copyOf(paths);
    paths.forEach(
        path -> IntStream.range(1, path.size()).forEach(k -> ancestors.add(path.subList(0, k))));
    List<Type> fields = fields(about.getSchema(), List.of(), joined);
    for (List<String> path : paths) {
      if (!about.getSchema().containsField(path.get(0))) {
        fields.add(Types.optionalList().element(text("element")).named(path.get(0)));
        retyped = true;
      }
    }
    this.schema = new MessageType(about.getSchema().getName(), fields);
    // What Arrow, pandas and Spark noted of the schema would contradict a new one.
    Map<String, String> notes = new HashMap<>(retyped ? Map.of() : about.getKeyValueMetaData());
    notes.remove(ParquetWriter.OBJECT_MODEL_NAME_PROP);
    ExampleParquetWriter.Builder builder = ExampleParquetWriter.builder(new Sink(out));
    // Statistics would keep two whole files of each page until the end.
    files.stream()
        .map(field -> String.join(".", field.path()))
        .forEach(
            column ->
                builder.withStatisticsEnabled(column, false).withDictionaryEncoding(column, false));
    this.writer =
        builder
            .withConf(new PlainParquetConfiguration())
            .withCodecFactory(codecs)
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .withRowGroupSize(ROW_GROUP_BYTES)
            // By default, sizes are first checked after 100 rows, which may be 100 photos.
            .withMinRowCountForPageSizeCheck(1)
            .withType(schema)
            .withExtraMetaData(notes)
            .build();
  }

  void write(Group original, Map<String, @Nullable Object> edited) throws IOException {
    writer.write(merged(schema, List.of(), original, edited));
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }

  /** A field of one tag must be able to hold none, and perhaps several. */
  private List<Type> fields(GroupType group, List<String> parent, boolean joined) {
    List<Type> fields = new ArrayList<>();
    for (Type field : group.getFields()) {
      List<String> path = child(parent, field);
      if (ancestors.contains(path)) {
        fields.add(field.asGroupType().withNewFields(fields(field.asGroupType(), path, joined)));
      } else if (!paths.contains(path)
          || !field.isPrimitive()
          || field.isRepetition(Type.Repetition.REPEATED)) {
        fields.add(field);
      } else if (joined
          && field.asPrimitiveType().getPrimitiveTypeName() != PrimitiveTypeName.BINARY) {
        fields.add(text(field.getName()));
        retyped = true;
      } else {
        fields.add(
            Types.optional(field.asPrimitiveType().getPrimitiveTypeName())
                .as(field.getLogicalTypeAnnotation())
                .length(field.asPrimitiveType().getTypeLength())
                .named(field.getName()));
      }
    }
    return fields;
  }

  private Group merged(
      GroupType type, List<String> parent, @Nullable Group original, Map<?, ?> edited) {
    Group group = new SimpleGroup(type);
    for (int field = 0; field < type.getFieldCount(); field++) {
      List<String> path = child(parent, type.getType(field));
      Object value = edited.get(type.getFieldName(field));
      if (paths.contains(path)) {
        ParquetValues.set(group, field, value);
      } else if (ancestors.contains(path) && value instanceof Map<?, ?> inner) {
        Group before =
            original == null || original.getFieldRepetitionCount(field) == 0
                ? null
                : original.getGroup(field, 0);
        group.add(field, merged(type.getType(field).asGroupType(), path, before, inner));
      } else if (original != null) {
        ParquetValues.copy(original, group, field);
      }
    }
    return group;
  }

  private static List<String> child(List<String> parent, Type field) {
    return parent.isEmpty()
        ? List.of(field.getName())
        : Stream.concat(parent.stream(), Stream.of(field.getName())).toList();
  }

  private static Type text(String name) {
    return Types.optional(PrimitiveTypeName.BINARY)
        .as(LogicalTypeAnnotation.stringType())
        .named(name);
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
