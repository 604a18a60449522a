package org.latens.io.internal.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.latens.io.internal.Budget;
import org.latens.io.internal.Limits;
import org.latens.io.internal.Numbers;
import org.latens.io.internal.Source;
import org.latens.io.internal.Words;

/**
 * The declarations of an ARFF file.
 *
 * @param dataLine the line of {@code @data}
 */
record ArffHeader(String relation, List<Attribute> attributes, long dataLine) {
  enum Type {
    NUMERIC,
    /** A nominal attribute whose values are 0 and 1, which is read as a number. */
    BINARY,
    NOMINAL,
    STRING,
    DATE
  }

  /**
   * One column.
   *
   * @param omitted what a sparse row means by leaving it out: 0, or the first declared value
   */
  record Attribute(String name, Type type, Set<String> values, String omitted) {
    boolean isNumber() {
      return type == Type.NUMERIC || type == Type.BINARY;
    }
  }

  static ArffHeader read(Source source) throws IOException {
    String relation = "";
    List<Attribute> attributes = new ArrayList<>();
    long bytes = 0;
    try (Lines line = new Lines(source)) {
      ArffTokens tokens = new ArffTokens(line);
      while (line.next()) {
        if (tokens.peek() == Lines.END) {
          continue;
        }
        String keyword = tokens.nextText();
        switch (keyword.toLowerCase(Locale.ROOT)) {
          case "@relation" -> relation = new String(line.chars, line.at, line.length - line.at);
          case "@attribute" -> attributes.add(attribute(line, tokens));
          case "@data" -> {
            if (attributes.isEmpty()) {
              throw line.error("no @attribute comes before @data; declare the columns");
            }
            return new ArffHeader(relation, attributes, line.number);
          }
          default ->
              throw line.error(
                  Words.quote(keyword)
                      + " is not @relation, @attribute or @data; start a comment with %");
        }
        if (attributes.size() > Limits.COLUMNS) {
          throw line.error("there are over " + Limits.COLUMNS + " attributes, which is the limit");
        }
        bytes += 400 + 8L * line.length;
        Budget.check(source, attributes.size(), bytes, 1);
      }
    }
    throw source.error("there is no @data line; is the file whole?");
  }

  private static Attribute attribute(Lines line, ArffTokens tokens) {
    String name = tokens.nextText();
    if (tokens.take('{')) {
      return nominal(name, line, tokens);
    }
    String type = tokens.nextText();
    return switch (type.toLowerCase(Locale.ROOT)) {
      case "numeric", "real", "integer" -> new Attribute(name, Type.NUMERIC, Set.of(), "0");
      case "string" -> new Attribute(name, Type.STRING, Set.of(), "");
      case "date" -> new Attribute(name, Type.DATE, Set.of(), "");
      default ->
          throw line.error(
              "attribute %s has the type %s; use numeric, {values}, string or date, and quote a name with spaces"
                  .formatted(Words.quote(name), Words.quote(type)));
    };
  }

  private static Attribute nominal(String name, Lines line, ArffTokens tokens) {
    Set<String> values = new LinkedHashSet<>();
    while (!tokens.take('}')) {
      tokens.next();
      if (tokens.isEmpty()) {
        throw line.error("the values of " + Words.quote(name) + " must be a list such as {a,b}");
      }
      values.add(tokens.text());
      tokens.take(',');
    }
    boolean binary =
        !values.isEmpty()
            && values.stream()
                .mapToDouble(value -> Numbers.parse(value, '.'))
                .allMatch(value -> value == 0 || value == 1);
    return new Attribute(
        name,
        binary ? Type.BINARY : Type.NOMINAL,
        binary ? Set.of() : values,
        values.stream().findFirst().orElse(""));
  }
}
