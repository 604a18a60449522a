package org.latens.spark.internal.rows;

import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.core.internal.Names;

/** Finds columns in a schema and reads their cells, with messages that name the column. */
public final class Schemas {
  private static final String ORDER = "latens.order";

  private Schemas() {}

  /** A column that notes the order of its categories, if they have one. */
  public static org.apache.spark.sql.Column withOrder(StructField field, List<String> order) {
    MetadataBuilder notes = new MetadataBuilder().withMetadata(field.metadata());
    if (!order.isEmpty()) {
      notes.putStringArray(ORDER, order.toArray(String[]::new));
    }
    return column(field.name()).as(field.name(), notes.build());
  }

  static List<String> order(StructField field) {
    return field.metadata().contains(ORDER)
        ? List.of(field.metadata().getStringArray(ORDER))
        : List.of();
  }

  public static List<String> names(StructType schema) {
    return List.of(schema.fieldNames());
  }

  public static boolean has(StructType schema, String name) {
    return schema.getFieldIndex(name).isDefined();
  }

  /** The position of a column that must exist. */
  public static int require(StructType schema, String role, String name) {
    return has(schema, name) ? schema.fieldIndex(name) : Names.require(role, name, names(schema));
  }

  /** The position of a column that must exist and have a type that {@code wanted} describes. */
  public static int require(
      StructType schema, String role, String name, Predicate<DataType> suits, String wanted) {
    int position = require(schema, role, name);
    DataType type = schema.fields()[position].dataType();
    if (!suits.test(type)) {
      throw new InputException(
          "column \"%s\" has the type %s, but must hold %s; convert it, or leave it out"
              .formatted(name, type.simpleString(), wanted));
    }
    return position;
  }

  public static boolean isNumber(DataType type) {
    return type instanceof NumericType || type instanceof BooleanType;
  }

  /** A number or a text. */
  public static boolean isPlain(DataType type) {
    return isNumber(type) || type instanceof StringType;
  }

  /** A vector of Spark ML, or an array of numbers. */
  public static boolean isVector(DataType type) {
    return type.equals(SQLDataTypes.VectorType())
        || (type instanceof ArrayType array && isNumber(array.elementType()));
  }

  /** A cell of a column that {@link #isNumber}; NaN if it is null. */
  public static double number(@Nullable Object cell) {
    if (cell instanceof Boolean flag) {
      return flag ? 1 : 0;
    }
    return cell == null ? Double.NaN : ((Number) cell).doubleValue();
  }

  /** A cell as text. */
  public static @Nullable String text(@Nullable Object cell) {
    return cell == null ? null : cell.toString();
  }

  /** A column by its exact name, in which a dot or a backtick is an ordinary character. */
  public static org.apache.spark.sql.Column column(String name) {
    return org.apache.spark.sql.functions.col('`' + name.replace("`", "``") + '`');
  }

  /** Only the named columns, so that a columnar file need not read the others. */
  public static Dataset<Row> select(Dataset<?> data, Collection<String> names) {
    List<String> wanted = names.stream().distinct().toList();
    return numbered(data)
        .select(
            wanted.stream()
                .map(name -> column(numberOf(data, name)).as(name))
                .toArray(org.apache.spark.sql.Column[]::new));
  }

  /** With the columns named by position, since by default Spark takes a and A for one name. */
  public static Dataset<Row> numbered(Dataset<?> data) {
    return data.toDF(Names.numbered("c", 0, data.schema().size()).toArray(String[]::new));
  }

  /** A column's name in {@link #numbered}. */
  public static String numberOf(Dataset<?> data, String name) {
    return "c" + data.schema().fieldIndex(name);
  }
}
