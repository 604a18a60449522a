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
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.io.internal.Source;
import org.latens.io.internal.cells.Meaning;
import org.latens.io.internal.records.ParquetTable.Part;

/** A Parquet file or a folder of parts, of which one page of each column is in memory at a time. */
final class ParquetFile implements RecordFile {
  private interface Step<T> {
    T run() throws IOException;
  }

  private interface GroupVisitor {
    boolean visit(Group group, Map<String, @Nullable Object> record, long number)
        throws IOException;
  }

  private final Source source;
  private final ParquetTable table;
  private final List<FileColumn> embedded;

  private ParquetFile(Source source) {
    this.source = source;
    this.table = guarded(() -> new ParquetTable(source));
    this.embedded = FileColumn.in(table);
  }

  static RecordFile open(Source source) {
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
  public Meaning meaning(List<String> path) {
    return table.footer.meaning(path);
  }

  @Override
  public void forEachShape(Visitor visitor) {
    visitor.visit(ParquetValues.shape(table.schema), 0, 0);
  }

  @Override
  public void forEach(Visitor visitor) throws IOException {
    new Pass(
            new MessageType(table.schema.getName(), withoutFiles(table.schema, List.of())),
            (group, record, number) ->
                visitor.visit(record, number, (double) number / (double) table.rows))
        .run();
  }

  @Override
  public void copy(List<List<String>> paths, boolean joined, Editor editor, OutputStream out)
      throws IOException {
    List<List<String>> files = embedded.stream().map(FileColumn::path).toList();
    ParquetCopy copy = new ParquetCopy(table, paths, joined, files, new ParquetCodecs(source), out);
    new Pass(
            table.schema,
            (group, record, number) -> {
              copy.write(group, record, editor);
              return true;
            })
        .run();
    copy.finish();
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

  private final class Pass {
    private final MessageType schema;
    private final GroupVisitor visitor;
    private long number;
    private long bytes;

    Pass(MessageType schema, GroupVisitor visitor) {
      this.schema = schema;
      this.visitor = visitor;
    }

    void run() throws IOException {
      source.requireUnchanged();
      for (Part part : table.parts) {
        try (FileChannel file = FileChannel.open(part.file().path())) {
          for (BlockMetaData block : part.blocks()) {
            if (block.getRowCount() > 0 && !visit(part, pages(part, block, number, file))) {
              return;
            }
          }
        }
      }
    }

    private boolean visit(Part part, PageReadStore pages) throws IOException {
      Map<String, String> added = new HashMap<>(part.values());
      added.keySet().retainAll(table.added);
      added.values().removeIf(String::isEmpty);
      RecordReader<Group> groups =
          guarded(
              () ->
                  new ColumnIOFactory(part.about().getCreatedBy())
                      .getColumnIO(schema, part.about().getSchema())
                      .getRecordReader(pages, new GroupRecordConverter(schema)));
      for (long row = 0; row < pages.getRowCount(); row++) {
        Group group = guarded(groups::read);
        // No footer shows how often a dictionary's long texts are used.
        bytes += ParquetValues.bytesOfTexts(group);
        table.requireWithinExpansion((double) bytes);
        added.forEach((name, value) -> ParquetValues.set(group, schema.getFieldIndex(name), value));
        Map<String, @Nullable Object> record = guarded(() -> ParquetValues.record(group));
        table.classes.forEach(classes -> classes.decode(record));
        if (!visitor.visit(group, record, ++number)) {
          return false;
        }
      }
      return true;
    }
  }

  private PageReadStore pages(Part part, BlockMetaData block, long firstRecord, FileChannel file) {
    Map<ColumnPath, ColumnChunkMetaData> chunks = new HashMap<>();
    block.getColumns().forEach(chunk -> chunks.put(chunk.getPath(), chunk));
    return new PageReadStore() {
      @Override
      public PageReader getPageReader(ColumnDescriptor column) {
        for (FileColumn files : embedded) {
          if (files.path().equals(List.of(column.getPath()))) {
            return files.pages(part, firstRecord, block.getRowCount());
          }
        }
        ColumnChunkMetaData chunk = chunks.get(ColumnPath.get(column.getPath()));
        return guarded(() -> ParquetPages.of(part.file(), file, Objects.requireNonNull(chunk)));
      }

      @Override
      public long getRowCount() {
        return block.getRowCount();
      }
    };
  }

  /** The library reports damage through any exception, and words one with a class of Hadoop's. */
  private <T> T guarded(Step<T> step) {
    try {
      return step.run();
    } catch (InputException e) {
      throw e;
    } catch (IOException | RuntimeException | StackOverflowError | NoClassDefFoundError e) {
      throw new InputException(
          source.name()
              + ": this is not a Parquet file, or it is damaged or encrypted; copy or save it again",
          e);
    }
  }
}
