package org.latens.export;

import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.latens.core.Features;
import org.latens.core.Media;

/**
 * The start of each row's free texts on one line, after its picture's or sound's name: enough for a
 * person to judge its tags.
 */
record Excerpts(Features features) {
  private static final int LENGTH = 160;
  private static final int LONGER = 10_000;
  private static final Pattern SPACES = Pattern.compile("\\s+");

  boolean exist() {
    return !features.texts().isEmpty() || media().findAny().isPresent();
  }

  private Stream<Media> media() {
    return Stream.concat(features.pictures().stream(), features.sounds().stream());
  }

  String of(int row) {
    return of(row, LENGTH);
  }

  /** Enough to give a row all its tags, and no more than a spreadsheet's cell holds. */
  String longer(int row) {
    return of(row, LONGER / Math.max(1, features.texts().size()));
  }

  private String of(int row, int length) {
    if (!exist()) {
      return "";
    }
    return Stream.concat(
            media().map(column -> Objects.requireNonNullElse(column.nameOf(row), "")),
            features.texts().stream()
                .map(column -> Objects.requireNonNullElse(column.get(row), "")))
        .map(text -> start(text.strip(), length))
        .filter(text -> !text.isEmpty())
        .collect(Collectors.joining(" | "));
  }

  private static String start(String text, int length) {
    String start = text;
    if (text.length() > length) {
      boolean splitsPair = Character.isHighSurrogate(text.charAt(length - 1));
      start = text.substring(0, splitsPair ? length - 1 : length) + "…";
    }
    return SPACES.matcher(start).replaceAll(" ");
  }
}
