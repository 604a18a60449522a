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
import java.util.Arrays;
import java.util.UUID;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;
import org.latens.io.internal.Numbers;
import org.latens.io.internal.cells.Spellings;
import org.latens.io.internal.records.JsonValues.Numeral;

/** Parquet's single values as those of {@link JsonValues}, and back. */
final class ParquetScalars {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;

  /** Arrow's widest decimals have this many digits. */
  private static final int MOST_PLAIN_DIGITS = 76;

  private ParquetScalars() {}

  static @Nullable Object get(Group group, int field, int k) {
    PrimitiveType type = group.getType().getType(field).asPrimitiveType();
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    return switch (type.getPrimitiveTypeName()) {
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

  /** Adds the value that {@link #get} spells so. A flag may come in another column's words. */
  static void add(Group group, int field, String text) {
    PrimitiveType type = group.getType().getType(field).asPrimitiveType();
    switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> group.add(field, number(text).signum() > 0);
      case INT32 -> group.add(field, (int) toWhole(text, type.getLogicalTypeAnnotation()));
      case INT64 -> group.add(field, toWhole(text, type.getLogicalTypeAnnotation()));
      case FLOAT -> group.add(field, number(text).floatValue());
      case DOUBLE -> group.add(field, number(text).doubleValue());
      case INT96 -> {
        LocalDateTime time = LocalDateTime.parse(text);
        long day = time.toLocalDate().toEpochDay() + JULIAN_DAY_OF_1970;
        group.add(field, new NanoTime((int) day, time.toLocalTime().toNanoOfDay()));
      }
      case BINARY, FIXED_LEN_BYTE_ARRAY -> group.add(field, toBytes(text, type));
    }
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
      return numeral(BigDecimal.valueOf(value, decimal.getScale()));
    }
    return new Numeral(isUnsigned(meaning) ? Long.toUnsignedString(value) : Long.toString(value));
  }

  /** Bytes that are no text, such as an image, count as no value. */
  private static @Nullable Object bytes(Binary value, @Nullable LogicalTypeAnnotation meaning) {
    ByteBuffer bytes = value.toByteBuffer();
    if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
      BigInteger digits = new BigInteger(value.getBytes());
      return numeral(new BigDecimal(digits, decimal.getScale()));
    } else if (meaning instanceof Float16LogicalTypeAnnotation) {
      double half = Numbers.half(bytes.order(ByteOrder.LITTLE_ENDIAN).getShort());
      return new Numeral(NumberOutput.toString(half, true));
    } else if (meaning instanceof UUIDLogicalTypeAnnotation) {
      return new UUID(bytes.getLong(), bytes.getLong()).toString();
    }
    String text = value.toStringUsingUTF8();
    return meaning == null && text.indexOf('\ufffd') >= 0 ? null : text;
  }

  private static long toWhole(String text, @Nullable LogicalTypeAnnotation meaning) {
    if (meaning instanceof DateLogicalTypeAnnotation) {
      return LocalDate.parse(text).toEpochDay();
    } else if (meaning instanceof TimeLogicalTypeAnnotation time) {
      return unit(time.getUnit()).between(LocalTime.MIDNIGHT, LocalTime.parse(text));
    } else if (meaning instanceof TimestampLogicalTypeAnnotation stamp) {
      Instant moment = LocalDateTime.parse(text.replace("Z", "")).toInstant(ZoneOffset.UTC);
      long nanos = unit(stamp.getUnit()).getDuration().toNanos();
      return moment.getEpochSecond() * (1_000_000_000 / nanos) + moment.getNano() / nanos;
    }
    return unscaled(text, meaning).longValue();
  }

  private static Binary toBytes(String text, PrimitiveType type) {
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    if (meaning instanceof DecimalLogicalTypeAnnotation) {
      byte[] digits = unscaled(text, meaning).toByteArray();
      byte[] padded = new byte[Math.max(digits.length, type.getTypeLength())];
      Arrays.fill(padded, (byte) (digits[0] >> 7));
      System.arraycopy(digits, 0, padded, padded.length - digits.length, digits.length);
      return Binary.fromConstantByteArray(padded);
    } else if (meaning instanceof Float16LogicalTypeAnnotation) {
      double value = number(text).doubleValue();
      int exponent = Math.max(Math.getExponent(value), -14);
      long bits = (exponent + 14L) * 1024 + Math.round(Math.scalb(Math.abs(value), 10 - exponent));
      return Binary.fromConstantByteArray(
          new byte[] {(byte) bits, (byte) ((bits >> 8) | (value < 0 ? 0x80 : 0))});
    } else if (meaning instanceof UUIDLogicalTypeAnnotation) {
      UUID id = UUID.fromString(text);
      ByteBuffer bytes = ByteBuffer.allocate(16);
      bytes.putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
      return Binary.fromConstantByteArray(bytes.array());
    }
    return Binary.fromString(text);
  }

  /** A decimal is stored without its point. */
  private static BigInteger unscaled(String text, @Nullable LogicalTypeAnnotation meaning) {
    int scale = meaning instanceof DecimalLogicalTypeAnnotation decimal ? decimal.getScale() : 0;
    return number(text).scaleByPowerOfTen(scale).toBigInteger();
  }

  private static BigDecimal number(String text) {
    double flag = text.equalsIgnoreCase("x") ? 1 : Spellings.yesOrNo(text);
    return Double.isNaN(flag) ? new BigDecimal(text) : BigDecimal.valueOf(flag);
  }

  private static Numeral numeral(BigDecimal value) {
    return new Numeral(
        value.scale() > MOST_PLAIN_DIGITS ? value.toString() : value.toPlainString());
  }

  private static ChronoUnit unit(TimeUnit unit) {
    return ChronoUnit.valueOf(unit.name());
  }

  private static boolean isUnsigned(@Nullable LogicalTypeAnnotation meaning) {
    return meaning instanceof IntLogicalTypeAnnotation whole && !whole.isSigned();
  }
}
