package org.latens.io.internal.records;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;
import org.latens.io.internal.Numbers;
import org.latens.io.internal.records.JsonValues.Numeral;

/** Parquet's groups as the values of {@link JsonValues}, and back. */
final class ParquetValues {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;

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
      String text = value instanceof Numeral number ? number.text() : value.toString();
      switch (type.asPrimitiveType().getPrimitiveTypeName()) {
        case BOOLEAN -> group.add(field, text.matches("true|1"));
        case INT32 -> group.add(field, new BigDecimal(text).intValue());
        case INT64 -> group.add(field, new BigDecimal(text).longValue());
        case FLOAT -> group.add(field, Float.parseFloat(text));
        case DOUBLE -> group.add(field, Double.parseDouble(text));
        default -> group.add(field, text);
      }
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
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    return switch (type.asPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> group.getBoolean(field, k);
      case INT32 -> {
        int value = group.getInteger(field, k);
        yield whole(isUnsigned(meaning) ? Integer.toUnsignedLong(value) : value, meaning);
      }
      case INT64 -> whole(group.getLong(field, k), meaning);
      // The shortest digits that give the same float, as a CSV file of it would hold.
      case FLOAT -> new Numeral(NumberOutput.toString(group.getFloat(field, k), true));
      case DOUBLE -> new Numeral(NumberOutput.toString(group.getDouble(field, k), true));
      case INT96 -> {
        NanoTime time = NanoTime.fromBinary(group.getInt96(field, k));
        LocalDate day = LocalDate.ofEpochDay(time.getJulianDay() - JULIAN_DAY_OF_1970);
        yield day.atStartOfDay().plusNanos(time.getTimeOfDayNanos()).toString();
      }
      case BINARY, FIXED_LEN_BYTE_ARRAY -> bytes(group.getBinary(field, k), meaning);
    };
  }

  private static Object whole(long value, @Nullable LogicalTypeAnnotation meaning) {
    if (meaning instanceof DateLogicalTypeAnnotation) {
      return LocalDate.ofEpochDay(value).toString();
    } else if (meaning instanceof TimeLogicalTypeAnnotation time) {
      return LocalTime.MIDNIGHT.plus(value, unit(time.getUnit())).toString();
    } else if (meaning instanceof TimestampLogicalTypeAnnotation stamp) {
      Instant moment = Instant.EPOCH.plus(value, unit(stamp.getUnit()));
      return LocalDateTime.ofInstant(moment, ZoneOffset.UTC) + (stamp.isAdjustedToUTC() ? "Z" : "");
    } else if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
      return new Numeral(BigDecimal.valueOf(value, decimal.getScale()).toString());
    }
    return new Numeral(isUnsigned(meaning) ? Long.toUnsignedString(value) : Long.toString(value));
  }

  /** Bytes that are no text, such as an image, count as no value. */
  private static @Nullable Object bytes(Binary value, @Nullable LogicalTypeAnnotation meaning) {
    ByteBuffer bytes = value.toByteBuffer();
    if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
      BigInteger digits = new BigInteger(value.getBytes());
      return new Numeral(new BigDecimal(digits, decimal.getScale()).toString());
    } else if (meaning instanceof Float16LogicalTypeAnnotation) {
      double half = Numbers.half(bytes.order(ByteOrder.LITTLE_ENDIAN).getShort());
      return new Numeral(NumberOutput.toString(half, true));
    } else if (meaning instanceof UUIDLogicalTypeAnnotation) {
      return new UUID(bytes.getLong(), bytes.getLong()).toString();
    }
    String text = value.toStringUsingUTF8();
    return meaning == null && text.indexOf('\ufffd') >= 0 ? null : text;
  }

  private static ChronoUnit unit(TimeUnit unit) {
    return ChronoUnit.valueOf(unit.name());
  }

  private static boolean isUnsigned(@Nullable LogicalTypeAnnotation meaning) {
    return meaning instanceof IntLogicalTypeAnnotation whole && !whole.isSigned();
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
