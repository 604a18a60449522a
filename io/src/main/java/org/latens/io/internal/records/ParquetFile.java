package org.latens.io.internal.records;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.io.internal.Archive;
import org.latens.io.internal.Limits;
import org.latens.io.internal.Source;

/** A Parquet file, of which one page of each column is in memory at a time. */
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
  private final List<BlockMetaData> blocks;
  private final List<ParquetBytes> embedded;

  private ParquetFile(Source source) throws IOException {
    this.source = source;
    try (ParquetFileReader reader = guarded(this::reader)) {
      about = reader.getFileMetaData();
      rows = reader.getRecordCount();
      blocks = reader.getRowGroups();
      checkLimits(guarded(about.getSchema()::getPaths));
    }
    embedded =
        about.getSchema().getColumns().stream()
            .filter(ParquetFile::holdsBytes)
            .map(column -> new ParquetBytes(source, column, blocks))
            .filter(field -> isOfHuggingFace(field.path()) || field.type().isPresent())
            .toList();
  }

  private static boolean holdsBytes(ColumnDescriptor column) {
    return column.getMaxRepetitionLevel() == 0
        && column.getPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.BINARY
        && column.getPrimitiveType().getLogicalTypeAnnotation() == null;
  }

  /** Its pictures and sounds are groups of bytes and path. */
  private boolean isOfHuggingFace(List<String> path) {
    return path.size() == 2
        && path.get(1).equals("bytes")
        && about.getSchema().containsPath(new String[] {path.get(0), "path"});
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
  public List<Embedded> embedded() {
    return List.copyOf(embedded);
  }

  @Override
  public void forEachShape(Visitor visitor) {
    visitor.visit(ParquetValues.shape(about.getSchema()), 0, 0);
  }

  @Override
  public void forEach(Visitor visitor) throws IOException {
    forEachGroup(
        new MessageType(about.getSchema().getName(), withoutFiles(about.getSchema(), List.of())),
        (group, record, number) -> visitor.visit(record, number, (double) number / (double) rows));
  }

  @Override
  public void copy(List<List<String>> paths, boolean joined, Editor editor, OutputStream out)
      throws IOException {
    try (ParquetCopy copy =
        new ParquetCopy(about, paths, joined, embedded(), new ParquetCodecs(source), out)) {
      forEachGroup(
          about.getSchema(),
          (group, record, number) -> {
            if (editor.edit(record)) {
              copy.write(group, record);
            }
            return true;
          });
    }
  }

  private List<Type> withoutFiles(GroupType group, List<String> parent) {
    List<Type> kept = new ArrayList<>();
    for (Type field : group.getFields()) {
      List<String> path = Stream.concat(parent.stream(), Stream.of(field.getName())).toList();
      List<Type> inner = field.isPrimitive() ? List.of() : withoutFiles(field.asGroupType(), path);
      if (!inner.isEmpty()) {
        kept.add(field.asGroupType().withNewFields(inner));
      } else if (field.isPrimitive()
          && embedded.stream().noneMatch(files -> files.path().equals(path))) {
        kept.add(field);
      }
    }
    return kept;
  }

  private void forEachGroup(MessageType schema, GroupVisitor visitor) throws IOException {
    source.requireUnchanged();
    long number = 0;
    try (FileChannel file = FileChannel.open(source.path())) {
      for (BlockMetaData block : blocks) {
        if (block.getRowCount() == 0) {
          continue;
        }
        PageReadStore pages = pages(block, number, file);
        RecordReader<Group> groups =
            guarded(
                () ->
                    new ColumnIOFactory(about.getCreatedBy())
                        .getColumnIO(schema)
                        .getRecordReader(pages, new GroupRecordConverter(schema)));
        for (long row = 0; row < block.getRowCount(); row++) {
          Group group = guarded(groups::read);
          if (!visitor.visit(group, guarded(() -> ParquetValues.record(group)), ++number)) {
            return;
          }
        }
      }
    }
  }

  private PageReadStore pages(BlockMetaData block, long firstRecord, FileChannel file) {
    Map<ColumnPath, ColumnChunkMetaData> chunks = new HashMap<>();
    block.getColumns().forEach(chunk -> chunks.put(chunk.getPath(), chunk));
    return new PageReadStore() {
      @Override
      public PageReader getPageReader(ColumnDescriptor column) {
        for (ParquetBytes files : embedded) {
          if (files.path().equals(List.of(column.getPath()))) {
            return files.pages(firstRecord, block.getRowCount());
          }
        }
        ColumnChunkMetaData chunk = chunks.get(ColumnPath.get(column.getPath()));
        return guarded(() -> ParquetPages.of(source, file, Objects.requireNonNull(chunk)));
      }

      @Override
      public long getRowCount() {
        return block.getRowCount();
      }
    };
  }

  private ParquetFileReader reader() throws IOException {
    return ParquetFileReader.open(
        new LocalInputFile(source.path()),
        ParquetReadOptions.builder(new PlainParquetConfiguration())
            .withCodecFactory(new ParquetCodecs(source))
            .build());
  }

  /** The library trusts the sizes in the footer. */
  private void checkLimits(List<String[]> paths) {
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
