package org.latens.io.internal.records;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.latens.io.internal.Limits;

/**
 * The values of a record, to and from JSON: null, String, Boolean, {@link Numeral}, List and Map.
 */
public final class JsonValues {
  /** A number as it was spelt, so that no digit changes on its way back to a file. */
  public record Numeral(String text) {}

  /** Python writes NaN and Infinity, and prints a dict with single quotes. */
  static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_SINGLE_QUOTES)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Limits.NESTING)
                  .maxStringLength(Limits.LINE)
                  .build())
          .build();

  /** Remembers no names, so that its memory does not grow with a record. */
  static final JsonFactory FORGETFUL =
      FACTORY
          .rebuild()
          .disable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .build();

  /** What to do before more of a long value is built, which takes 40 times its text's memory. */
  interface Precaution {
    void take() throws IOException;
  }

  private static final int LONG = 1 << 20;

  private final JsonParser parser;
  private final Precaution precaution;
  private long characters;

  private JsonValues(JsonParser parser, Precaution precaution) {
    this.parser = parser;
    this.precaution = precaution;
  }

  /** The value that starts at the parser's current token. */
  static @Nullable Object read(JsonParser parser, Precaution precaution) throws IOException {
    return new JsonValues(parser, precaution).read();
  }

  /** Passes over the value that starts at the current token, and refuses one past a limit. */
  static void measure(JsonParser parser) throws IOException {
    long characters = 0;
    long fields = 0;
    int lists = 0;
    int depth = 0;
    do {
      JsonToken token = parser.currentToken();
      characters +=
          token.isStructEnd()
              ? 0
              : parser.getTextLength() + (token == JsonToken.FIELD_NAME ? 0 : 1);
      fields += token == JsonToken.FIELD_NAME && lists == 0 ? 1 : 0;
      lists += token == JsonToken.START_ARRAY ? 1 : token == JsonToken.END_ARRAY ? -1 : 0;
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      if (characters > Limits.LINE || fields > Limits.COLUMNS) {
        throw new StreamConstraintsException("the record is too long");
      }
    } while (depth > 0 && parser.nextToken() != null);
  }

  /** The list or object that a text spells; null if it spells none. */
  public static @Nullable Object parse(String text) {
    try (JsonParser parser = FACTORY.createParser(text)) {
      JsonToken first = parser.nextToken();
      Object value = first != null && first.isStructStart() ? read(parser, () -> {}) : null;
      return parser.nextToken() == null ? value : null;
    } catch (IOException notJson) {
      return null;
    }
  }

  public static String print(@Nullable Object value) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = FACTORY.createGenerator(text)) {
      write(value, json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** A single value without quotes. */
  public static String text(Object value) {
    return value instanceof Numeral number ? number.text() : value.toString();
  }

  /** The field at a path through objects; null if there is none. */
  static @Nullable Object at(@Nullable Object value, List<String> path) {
    Object found = value;
    for (String name : path) {
      found = found instanceof Map<?, ?> object ? object.get(name) : null;
    }
    return found;
  }

  @SuppressWarnings("unchecked") // Every map here is made with such keys.
  public static Map<String, @Nullable Object> fields(Map<?, ?> object) {
    return (Map<String, @Nullable Object>) object;
  }

  static void write(@Nullable Object value, JsonGenerator json) throws IOException {
    if (value instanceof Numeral number) {
      json.writeNumber(number.text());
    } else if (value instanceof List<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(item, json);
      }
      json.writeEndArray();
    } else if (value instanceof Map<?, ?> object) {
      json.writeStartObject();
      for (Map.Entry<String, @Nullable Object> field : fields(object).entrySet()) {
        json.writeFieldName(field.getKey());
        write(field.getValue(), json);
      }
      json.writeEndObject();
    } else {
      json.writeObject(value);
    }
  }

  private @Nullable Object read() throws IOException {
    characters += 1 + parser.getTextLength();
    if (characters > LONG) {
      precaution.take();
    }
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
          characters += name.length();
          parser.nextToken();
          fields.put(name, read());
        }
        yield fields;
      }
      case START_ARRAY -> {
        List<@Nullable Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(read());
        }
        yield items;
      }
      case VALUE_STRING -> parser.getText();
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Numeral(parser.getText());
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_NULL -> null;
      default -> throw new JsonParseException(parser, "a value is expected");
    };
  }
}
