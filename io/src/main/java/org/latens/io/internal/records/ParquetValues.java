package org.latens.io.internal.records;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** Parquet's groups as the values of {@link JsonValues}, and back. */
final class ParquetValues {
  private static final Set<PrimitiveTypeName> BYTES =
      EnumSet.of(PrimitiveTypeName.BINARY, PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY);

  private ParquetValues() {}

  /** A record with every field of the type, and no values. */
  static Map<String, @Nullable Object> shape(GroupType type) {
    Map<String, @Nullable Object> record = new LinkedHashMap<>();
    for (Type field : type.getFields()) {
      boolean nested = !field.isPrimitive() && !isList(field) && !isRepeated(field);
      record.put(field.getName(), nested ? shape(field.asGroupType()) : null);
    }
    return record;
  }

  static Map<String, @Nullable Object> record(Group group) {
    Map<String, @Nullable Object> record = new LinkedHashMap<>();
    for (int field = 0; field < group.getType().getFieldCount(); field++) {
      record.put(group.getType().getFieldName(field), field(group, field));
    }
    return record;
  }

  /** The bytes of a group's texts and other byte arrays, which need not be decoded for this. */
  static long bytesOfTexts(Group group) {
    long bytes = 0;
    for (int field = 0; field < group.getType().getFieldCount(); field++) {
      Type type = group.getType().getType(field);
      if (!type.isPrimitive()) {
        for (int k = 0; k < group.getFieldRepetitionCount(field); k++) {
          bytes += bytesOfTexts(group.getGroup(field, k));
        }
      } else if (BYTES.contains(type.asPrimitiveType().getPrimitiveTypeName())) {
        for (int k = 0; k < group.getFieldRepetitionCount(field); k++) {
          bytes += group.getBinary(field, k).length();
        }
      }
    }
    return bytes;
  }

  /** The type of a field of texts. */
  static Type text(String name) {
    return Types.optional(PrimitiveTypeName.BINARY)
        .as(LogicalTypeAnnotation.stringType())
        .named(name);
  }

  /** Gives a field, which has no value yet, this one. */
  static void set(Group group, int field, @Nullable Object value) {
    if (isRepeated(group.getType().getType(field))) {
      items(value).forEach(item -> add(group, field, item));
    } else {
      add(group, field, value);
    }
  }

  /** Copies a field's values, bit for bit, to the same field of another group. */
  static void copy(Group from, Group to, int field) {
    Type type = from.getType().getType(field);
    for (int k = 0; k < from.getFieldRepetitionCount(field); k++) {
      if (!type.isPrimitive()) {
        to.add(field, from.getGroup(field, k));
        continue;
      }
      switch (type.asPrimitiveType().getPrimitiveTypeName()) {
        case BOOLEAN -> to.add(field, from.getBoolean(field, k));
        case INT32 -> to.add(field, from.getInteger(field, k));
        case INT64 -> to.add(field, from.getLong(field, k));
        case FLOAT -> to.add(field, from.getFloat(field, k));
        case DOUBLE -> to.add(field, from.getDouble(field, k));
        case INT96 -> to.add(field, from.getInt96(field, k));
        case BINARY, FIXED_LEN_BYTE_ARRAY -> to.add(field, from.getBinary(field, k));
      }
    }
  }

  private static void add(Group group, int field, @Nullable Object value) {
    Type type = group.getType().getType(field);
    if (value == null) {
      return;
    }
    if (isList(type)) {
      Group list = group.addGroup(field);
      for (Object item : items(value)) {
        add(wrapsItems(type) ? list.addGroup(0) : list, 0, item);
      }
    } else if (value instanceof Map<?, ?> object) {
      Group inner = group.addGroup(field);
      JsonValues.fields(object)
          .forEach((name, item) -> set(inner, inner.getType().getFieldIndex(name), item));
    } else {
      ParquetScalars.add(group, field, JsonValues.text(value));
    }
  }

  private static List<?> items(@Nullable Object value) {
    return value instanceof List<?> items ? items : Stream.ofNullable(value).toList();
  }

  private static @Nullable Object field(Group group, int field) {
    int count = group.getFieldRepetitionCount(field);
    if (!isRepeated(group.getType().getType(field))) {
      return count == 0 ? null : value(group, field, 0);
    }
    List<@Nullable Object> items = new ArrayList<>(count);
    boolean wrapped = isList(group.getType()) && wrapsItems(group.getType());
    for (int k = 0; k < count; k++) {
      items.add(wrapped ? field(group.getGroup(field, k), 0) : value(group, field, k));
    }
    return items;
  }

  private static @Nullable Object value(Group group, int field, int k) {
    Type type = group.getType().getType(field);
    if (!type.isPrimitive()) {
      return isList(type) ? field(group.getGroup(field, k), 0) : record(group.getGroup(field, k));
    }
    return ParquetScalars.get(group, field, k);
  }

  private static boolean isRepeated(Type type) {
    return type.isRepetition(Type.Repetition.REPEATED);
  }

  /** A map counts too, as a list of keys with their values. */
  private static boolean isList(Type type) {
    return !type.isPrimitive()
        && type.getLogicalTypeAnnotation() != null
        && type.asGroupType().getFieldCount() == 1;
  }

  /** Whether each item is inside a group of its own, which older writers leave out. */
  private static boolean wrapsItems(Type list) {
    Type repeated = list.asGroupType().getType(0);
    return !repeated.isPrimitive()
        && repeated.asGroupType().getFieldCount() == 1
        && !repeated.getName().equals("array")
        && !repeated.getName().endsWith("_tuple");
  }
}
