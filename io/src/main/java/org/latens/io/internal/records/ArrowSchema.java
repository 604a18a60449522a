package org.latens.io.internal.records;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.latens.io.internal.cells.Meaning;
import org.latens.io.internal.cells.Meaning.Role;

/**
 * Finds the categorical columns in the schema that Arrow, polars and R keep in a Parquet footer. It
 * is a FlatBuffers message, whose fields are numbered as in Arrow's Message.fbs and Schema.fbs.
 */
final class ArrowSchema {
  private static final int MESSAGE_HEADER = 2;
  private static final int SCHEMA_FIELDS = 1;
  private static final int FIELD_NAME = 0;
  private static final int FIELD_DICTIONARY = 4;
  private static final int FIELD_METADATA = 6;
  private static final int DICTIONARY_IS_ORDERED = 2;
  private static final int KEY = 0;
  private static final int VALUE = 1;

  private final ByteBuffer bytes;

  private ArrowSchema(String base64) {
    bytes = ByteBuffer.wrap(Base64.getDecoder().decode(base64)).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Only polars lists an order's names here. */
  static Map<String, Meaning> categories(String base64) {
    return new ArrowSchema(base64).categories();
  }

  private Map<String, Meaning> categories() {
    Map<String, Meaning> found = new HashMap<>();
    // The message follows its length, and since Arrow 0.15 a marker before that.
    int message = target(bytes.getInt(0) == -1 ? 8 : 4);
    for (int field : tables(place(target(place(message, MESSAGE_HEADER)), SCHEMA_FIELDS))) {
      int dictionary = place(field, FIELD_DICTIONARY);
      if (dictionary > 0) {
        int ordered = place(target(dictionary), DICTIONARY_IS_ORDERED);
        Role role = ordered > 0 && bytes.get(ordered) != 0 ? Role.ORDERED : Role.CATEGORY;
        found.put(decoded(raw(field, FIELD_NAME)), new Meaning(role, enumNames(field)));
      }
    }
    return found;
  }

  /** Each name follows its length in bytes and a semicolon. */
  private List<String> enumNames(int field) {
    List<String> names = new ArrayList<>();
    for (int pair : tables(place(field, FIELD_METADATA))) {
      String all = raw(pair, KEY).startsWith("_PL_ENUM_VALUES") ? raw(pair, VALUE) : "";
      for (int at = 0; at < all.length(); ) {
        int start = all.indexOf(';', at) + 1;
        at = start + Integer.parseInt(all, at, start - 1, 10);
        names.add(decoded(all.substring(start, at)));
      }
    }
    return names;
  }

  /** Where a table's field is; 0 if it is absent. */
  private int place(int table, int field) {
    int index = table - bytes.getInt(table);
    int entry = 4 + 2 * field;
    int offset = entry < bytes.getChar(index) ? bytes.getChar(index + entry) : 0;
    return offset == 0 ? 0 : table + offset;
  }

  private int target(int pointer) {
    return pointer + bytes.getInt(pointer);
  }

  private List<Integer> tables(int pointer) {
    int list = target(pointer);
    int count = pointer == 0 ? 0 : Math.min(bytes.getInt(list), bytes.limit() / 4);
    return IntStream.rangeClosed(1, count).mapToObj(k -> target(list + 4 * k)).toList();
  }

  /** A text with a character for each byte. */
  private String raw(int table, int field) {
    int pointer = place(table, field);
    int text = target(pointer);
    return pointer == 0 ? "" : new String(bytes.array(), text + 4, bytes.getInt(text), ISO_8859_1);
  }

  private static String decoded(String raw) {
    return new String(raw.getBytes(ISO_8859_1), UTF_8);
  }
}
