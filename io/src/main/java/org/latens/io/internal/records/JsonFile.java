package org.latens.io.internal.records;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
import org.latens.io.internal.Input;
import org.latens.io.internal.Limits;
import org.latens.io.internal.Source;

/** JSON Lines, or a JSON array of records. */
final class JsonFile implements RecordFile {
  private static final String REMEDY =
      "write one object for each row, as to_json(orient=\"records\") does";

  /** Takes the record at which a parser stands. False ends the pass. */
  private interface Step {
    boolean take(JsonParser parser, long count, DoubleSupplier share) throws IOException;
  }

  private final Source source;
  private final boolean array;
  private boolean measured;

  private JsonFile(Source source, boolean array) {
    this.source = source;
    this.array = array;
  }

  static RecordFile open(Source source, boolean array) throws IOException {
    JsonFile file = new JsonFile(source, array);
    List<Map<String, @Nullable Object>> first = new ArrayList<>();
    file.forEach((record, place, share) -> first.add(record) && first.size() < 2);
    if (first.isEmpty()) {
      throw source.error("there are no records");
    }
    // One line of JSON Lines may have nested fields, but has plain ones too.
    long nested = first.get(0).values().stream().filter(JsonFile::isNested).count();
    boolean suspect = source.extension().equals("json") || nested == first.get(0).size();
    if (!array && first.size() == 1 && nested > 0 && suspect) {
      throw source.error("the file is one object, and not a list of rows; " + REMEDY);
    }
    return file;
  }

  @Override
  public String extension() {
    return array ? "json" : "jsonl";
  }

  @Override
  public void forEach(Visitor visitor) throws IOException {
    parse(
        JsonValues.FACTORY,
        (parser, count, share) -> {
          long line = parser.currentTokenLocation().getLineNr();
          if (!(JsonValues.read(parser, this::measure) instanceof Map<?, ?> record)) {
            throw source.error(line, "this is not an object; " + REMEDY);
          }
          return visitor.visit(
              JsonValues.fields(record), array ? count : line, share.getAsDouble());
        });
  }

  @Override
  public void copy(List<List<String>> paths, boolean joined, Editor editor, OutputStream out)
      throws IOException {
    try (JsonGenerator json = JsonValues.FACTORY.createGenerator(out)) {
      json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET).setRootValueSeparator(null);
      json.enable(JsonGenerator.Feature.COMBINE_UNICODE_SURROGATES_IN_UTF8);
      json.writeRaw(array ? "[\n" : "");
      boolean[] started = {false};
      forEach(
          (record, place, share) -> {
            try {
              if (editor.edit(record)) {
                json.writeRaw(!started[0] ? "" : array ? ",\n" : "\n");
                JsonValues.write(record, json);
                started[0] = true;
              }
              return true;
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
      json.writeRaw(array ? "\n]\n" : "\n");
    }
  }

  /** Holds every record to the limits without building it, once. */
  private void measure() throws IOException {
    if (!measured) {
      parse(
          JsonValues.FORGETFUL,
          (parser, count, share) -> {
            JsonValues.measure(parser);
            return true;
          });
      measured = true;
    }
  }

  private void parse(JsonFactory factory, Step step) throws IOException {
    Charset given = source.settings().encoding;
    try (Input in = source.open();
        JsonParser parser =
            given == null || given.name().startsWith("UTF-")
                ? factory.createParser(in)
                : factory.createParser(new InputStreamReader(in, given))) {
      try {
        if (array) {
          parser.nextToken();
        }
        for (long count = 1; parser.nextToken() != (array ? JsonToken.END_ARRAY : null); count++) {
          if (!step.take(parser, count, in::share)) {
            return;
          }
        }
        if (parser.nextToken() != null) {
          throw source.error(
              parser.currentLocation().getLineNr(), "more follows the list; " + REMEDY);
        }
      } catch (JsonProcessingException | CharConversionException e) {
        throw source.error(parser.currentLocation().getLineNr(), reason(e));
      }
    }
  }

  private static boolean isNested(@Nullable Object value) {
    return value instanceof Map
        || (value instanceof List<?> items && items.stream().anyMatch(JsonFile::isNested));
  }

  private static String reason(IOException failure) {
    if (failure instanceof StreamConstraintsException) {
      return "the record is past the limit of %s characters, %s fields or %s levels of nesting"
          .formatted(Limits.LINE, Limits.COLUMNS, Limits.NESTING);
    }
    String detail =
        failure instanceof JsonEOFException
            ? "it ends too soon"
            : String.valueOf(failure.getMessage())
                .replaceFirst(" \\(('.') \\(code", " $1 (")
                .replaceFirst("(?s)(\\n|: | \\().*", "");
    return "the JSON is damaged (" + detail.replaceAll("\\p{Cc}", " ") + "); save it again";
  }
}
