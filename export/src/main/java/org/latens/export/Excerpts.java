package org.latens.export;

import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.latens.core.Features;

/** The start of each row's free texts on one line: enough for a person to judge its tags. */
record Excerpts(Features features) {
  private static final int LENGTH = 160;
  private static final Pattern SPACES = Pattern.compile("\\s+");

  boolean exist() {
    return !features.texts().isEmpty();
  }

  String of(int row) {
    return features.texts().stream()
        .map(column -> start(Objects.requireNonNullElse(column.get(row), "").strip()))
        .filter(text -> !text.isEmpty())
        .collect(Collectors.joining(" | "));
  }

  private static String start(String text) {
    String start = text;
    if (text.length() > LENGTH) {
      boolean splitsPair = Character.isHighSurrogate(text.charAt(LENGTH - 1));
      start = text.substring(0, splitsPair ? LENGTH - 1 : LENGTH) + "…";
    }
    return SPACES.matcher(start).replaceAll(" ");
  }
}
