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

  private final JsonParser parser;
  private long characters;

  private JsonValues(JsonParser parser) {
    this.parser = parser;
  }

  /** The value that starts at the parser's current token. */
  static @Nullable Object read(JsonParser parser) throws IOException {
    return new JsonValues(parser).read();
  }

  /** The list or object that a text spells; null if it spells none. */
  public static @Nullable Object parse(String text) {
    try (JsonParser parser = FACTORY.createParser(text)) {
      JsonToken first = parser.nextToken();
      Object value = first != null && first.isStructStart() ? read(parser) : null;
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
    if (characters > Limits.LINE) {
      throw new StreamConstraintsException("the record is too long");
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
