package org.latens.io.internal.records;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.latens.io.internal.cells.Meaning;
import org.latens.io.internal.cells.Meaning.Role;

/**
 * Finds the categorical columns in the schema that Arrow, polars and R keep in a Parquet footer.
 */
final class ArrowSchema {
  private ArrowSchema() {}

  static Map<String, Meaning> categories(String base64) {
    ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(base64));
    // The message follows its length, and since Arrow 0.15 a marker before that.
    bytes.position(bytes.getInt(0) == -1 ? 8 : 4);
    Schema schema = (Schema) Message.getRootAsMessage(bytes).header(new Schema());
    Map<String, Meaning> found = new HashMap<>();
    for (int k = 0; k < schema.fieldsLength(); k++) {
      Field field = schema.fields(k);
      if (field.dictionary() != null) {
        Role role = field.dictionary().isOrdered() ? Role.ORDERED : Role.CATEGORY;
        found.put(field.name(), new Meaning(role, enumNames(field)));
      }
    }
    return found;
  }

  /** Only polars lists the names here. Each follows its length in bytes and a semicolon. */
  private static List<String> enumNames(Field field) {
    List<String> names = new ArrayList<>();
    for (int k = 0; k < field.customMetadataLength(); k++) {
      KeyValue note = field.customMetadata(k);
      if (note.key().startsWith("_PL_ENUM_VALUES")) {
        byte[] bytes = note.value().getBytes(UTF_8);
        String all = new String(bytes, ISO_8859_1);
        for (int at = 0; at < bytes.length; ) {
          int start = all.indexOf(';', at) + 1;
          at = start + Integer.parseInt(all, at, start - 1, 10);
          names.add(new String(bytes, start, at - start, UTF_8));
        }
      }
    }
    return names;
  }
}
