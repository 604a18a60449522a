package org.latens.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.latens.core.LabelSets;
import org.latens.io.ParquetTables.Stored;

/**
 * Random tables with a column of every type, and tags of each type in turn, are read and written as
 * cleaning does. Only the tags change, and a changed one is stored as its class is in other rows.
 */
class ParquetRoundTripTest extends Reads {
  private static final int ROWS = 24;

  private static final List<String> SCALARS =
      List.of(
          "boolean %s",
          "int32 %s",
          "int32 %s (INTEGER(8,true))",
          "int32 %s (INTEGER(32,false))",
          "int32 %s (DATE)",
          "int32 %s (TIME(MILLIS,true))",
          "int32 %s (DECIMAL(9,3))",
          "int64 %s",
          "int64 %s (INTEGER(64,false))",
          "int64 %s (TIME(NANOS,false))",
          "int64 %s (TIMESTAMP(MILLIS,true))",
          "int64 %s (TIMESTAMP(MICROS,false))",
          "int64 %s (TIMESTAMP(NANOS,true))",
          "int64 %s (DECIMAL(18,18))",
          "int96 %s",
          "float %s",
          "double %s",
          "binary %s",
          "binary %s (STRING)",
          "binary %s (ENUM)",
          "binary %s (DECIMAL(30,2))",
          "fixed_len_byte_array(16) %s (DECIMAL(38,18))",
          "fixed_len_byte_array(16) %s (UUID)",
          "fixed_len_byte_array(2) %s (FLOAT16)",
          "fixed_len_byte_array(8) %s");

  private static final String NESTED =
      """
      optional binary json (JSON);
      optional fixed_len_byte_array(12) interval (INTERVAL);
      repeated int64 bare;
      optional group map (MAP) { repeated group key_value { required binary key (STRING); optional double value; } }
      optional group lists (LIST) { repeated group list { optional group element (LIST) { repeated group list { optional int32 element; } } } }
      optional group outer { required float a; optional group inner { optional binary b; } }
      """;

  static Stream<String> tagFields() {
    return SCALARS.stream()
        .flatMap(
            type ->
                Stream.of(
                    "optional " + type.formatted("label") + ";",
                    "optional group label (LIST) { repeated group list { optional %s; } }"
                        .formatted(type.formatted("element"))));
  }

  @ParameterizedTest
  @MethodSource("tagFields")
  void onlyTheTagsChange(String tagField) throws IOException {
    String others =
        IntStream.range(0, SCALARS.size())
            .mapToObj(k -> "optional " + SCALARS.get(k).formatted("c" + k) + ";")
            .collect(Collectors.joining());
    MessageType schema =
        MessageTypeParser.parseMessageType("message m {" + tagField + others + NESTED + "}");
    for (int seed = 0; seed < Integer.getInteger("latens.seeds", 1); seed++) {
      Random random = new Random(31L * tagField.hashCode() + seed);
      long firstClass = random.nextLong();
      List<Group> rows = new ArrayList<>();
      for (int row = 0; row < ROWS; row++) {
        rows.add(new SimpleGroup(schema));
        addTag(rows.get(row), firstClass, row % 2);
        fill(rows.get(row), 1, random);
      }
      Path given = ParquetTables.write(folder.resolve(seed + ".parquet"), schema, rows);
      LabelFile file = file(given, DEFAULTS.withKept(List.of("label")));
      LabelSets tags = file.data().candidates();
      int[] like = IntStream.range(0, ROWS).map(row -> row + random.nextInt(2)).toArray();
      int[][] changed =
          Arrays.stream(like).mapToObj(row -> tags.row(row % ROWS)).toArray(int[][]::new);

      Stored before = ParquetTables.read(given);
      Stored after = ParquetTables.read(copy(file, sets(file, changed)));

      assertThat(tags.labels()).isEqualTo(2);
      assertThat(after.schema()).isEqualTo(schema);
      assertThat(after.column("label"))
          .isEqualTo(
              Arrays.stream(like).mapToObj(row -> before.column("label").get(row % ROWS)).toList());
      for (Type field : schema.getFields().subList(1, schema.getFieldCount())) {
        assertThat(after.column(field.getName())).isEqualTo(before.column(field.getName()));
      }
    }
  }

  private static void addTag(Group row, long seed, int label) {
    Group holder = row.getType().getType(0).isPrimitive() ? row : row.addGroup(0).addGroup(0);
    if (holder.getType().getType(0).toString().contains("boolean")) {
      holder.add(0, label == 1);
    } else {
      add(holder, 0, new Random(seed * (label + 1)), true);
    }
  }

  private static void fill(Group group, int from, Random random) {
    for (int field = from; field < group.getType().getFieldCount(); field++) {
      Type type = group.getType().getType(field);
      int count =
          switch (type.getRepetition()) {
            case REQUIRED -> 1;
            case OPTIONAL -> Math.min(1, random.nextInt(5));
            case REPEATED -> random.nextInt(4);
          };
      for (int k = 0; k < count; k++) {
        if (type.isPrimitive()) {
          add(group, field, random, false);
        } else {
          fill(group.addGroup(field), 0, random);
        }
      }
    }
  }

  private static void add(Group group, int field, Random random, boolean isTag) {
    PrimitiveType type = group.getType().getType(field).asPrimitiveType();
    String meaning = String.valueOf(type.getLogicalTypeAnnotation());
    boolean time = meaning.startsWith("TIME(");
    boolean signed = meaning.startsWith("DECIMAL") || meaning.startsWith("TIMESTAMP(M");
    switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> group.add(field, random.nextBoolean());
      case INT32 ->
          group.add(
              field,
              time
                  ? random.nextInt(86_400_000)
                  : meaning.contains("(8,")
                      ? (byte) random.nextInt()
                      : random.nextInt() >> (signed || meaning.equals("DATE") ? 12 : 0));
      case INT64 ->
          group.add(
              field,
              time ? random.nextLong(86_400_000_000_000L) : random.nextLong() >> (signed ? 18 : 0));
      case INT96 ->
          group.add(
              field,
              new NanoTime(
                  2_400_000 + random.nextInt(99_999), random.nextLong(86_400_000_000_000L)));
      case FLOAT -> group.add(field, (float) real(random, isTag));
      case DOUBLE -> group.add(field, real(random, isTag));
      default ->
          group.add(field, Binary.fromConstantByteArray(bytes(type, meaning, random, isTag)));
    }
  }

  private static double real(Random random, boolean isTag) {
    return !isTag && random.nextInt(4) == 0
        ? random.nextBoolean() ? Double.NaN : -0.0
        : random.nextGaussian() * Math.pow(10, random.nextInt(-20, 20));
  }

  private static byte[] bytes(PrimitiveType type, String meaning, Random random, boolean isTag) {
    byte[] bytes = new byte[type.getTypeLength() > 0 ? type.getTypeLength() : 9];
    random.nextBytes(bytes);
    if (meaning.startsWith("DECIMAL")) {
      Arrays.fill(bytes, 0, 2, (byte) (bytes[2] >> 7));
      return type.getTypeLength() > 0 ? bytes : new BigInteger(bytes).toByteArray();
    } else if (meaning.equals("FLOAT16")) {
      // Neither infinite nor NaN.
      bytes[1] &= (byte) 0xfb;
    } else if (meaning.matches("STRING|ENUM|JSON") || (isTag && meaning.equals("null"))) {
      for (int k = 0; k < bytes.length; k++) {
        bytes[k] = (byte) ('a' + random.nextInt(26));
      }
    }
    return bytes;
  }
}
