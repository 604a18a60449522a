package org.latens.io.internal.records;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/**
 * Writes a Parquet table's rows again, with its schema and notes, and new values at some paths. A
 * value that does not change is copied bit for bit.
 */
final class ParquetCopy {
  private final ParquetTable table;
  private final Set<List<String>> paths;
  private final Set<List<String>> ancestors = new HashSet<>();

  /** The fields that are new, or have become text. */
  private final Set<List<String>> retyped = new HashSet<>();

  private final MessageType schema;
  private final ParquetOutput output;

  ParquetCopy(
      ParquetTable table,
      List<List<String>> paths,
      boolean joined,
      List<List<String>> files,
      ParquetCodecs codecs,
      OutputStream out)
      throws IOException {
    this.table = table;
    this.paths = Set.copyOf(paths);
    paths.forEach(
        path -> IntStream.range(1, path.size()).forEach(k -> ancestors.add(path.subList(0, k))));
    List<Type> fields = fields(table.schema, List.of(), joined);
    for (List<String> path : paths) {
      if (!table.schema.containsField(path.get(0))) {
        fields.add(Types.optionalList().element(ParquetValues.text("element")).named(path.get(0)));
        retyped.add(path);
      }
    }
    this.schema = new MessageType(table.schema.getName(), fields);
    this.output =
        new ParquetOutput(
            schema,
            table.footer::levels,
            files,
            codecs.getCompressor(CompressionCodecName.SNAPPY),
            out);
  }

  void write(Group original, Map<String, @Nullable Object> record, RecordFile.Editor editor)
      throws IOException {
    Map<List<String>, @Nullable Object> before = new HashMap<>();
    paths.forEach(path -> before.put(path, JsonValues.at(record, path)));
    if (!editor.edit(record)) {
      return;
    }
    Map<List<String>, @Nullable Object> changes = new HashMap<>();
    for (List<String> path : paths) {
      Object value = JsonValues.at(record, path);
      if (retyped.contains(path)) {
        changes.put(path, value);
      } else if (!Objects.equals(value, before.get(path))) {
        for (ClassNames classes : table.classes) {
          value = classes.encoded(path, value);
        }
        changes.put(path, value);
      }
    }
    output.write(merged(schema, List.of(), original, record, changes));
  }

  void finish() throws IOException {
    Set<String> columns = new HashSet<>(table.added);
    retyped.forEach(path -> columns.add(path.get(0)));
    output.finish(table.footer.notesWithout(columns));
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
      } else if (joined && !holdsText(field.asPrimitiveType())) {
        fields.add(ParquetValues.text(field.getName()));
        retyped.add(path);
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
      GroupType type,
      List<String> parent,
      @Nullable Group original,
      Map<?, ?> edited,
      Map<List<String>, @Nullable Object> changes) {
    Group group = new SimpleGroup(type);
    for (int field = 0; field < type.getFieldCount(); field++) {
      List<String> path = child(parent, type.getType(field));
      if (changes.containsKey(path)) {
        ParquetValues.set(group, field, changes.get(path));
      } else if (ancestors.contains(path)
          && edited.get(type.getFieldName(field)) instanceof Map<?, ?> inner) {
        Group before =
            original == null || original.getFieldRepetitionCount(field) == 0
                ? null
                : original.getGroup(field, 0);
        group.add(field, merged(type.getType(field).asGroupType(), path, before, inner, changes));
      } else if (original != null) {
        ParquetValues.copy(original, group, field);
      }
    }
    return group;
  }

  private static boolean holdsText(PrimitiveType type) {
    return type.getPrimitiveTypeName() == PrimitiveTypeName.BINARY
        && !(type.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation);
  }

  private static List<String> child(List<String> parent, Type field) {
    return parent.isEmpty()
        ? List.of(field.getName())
        : Stream.concat(parent.stream(), Stream.of(field.getName())).toList();
  }
}
