package org.latens.io.internal;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The names of the features to read, by kind. */
public record Wanted(
    List<String> numeric, List<String> categories, List<String> texts, Optional<String> pictures) {
  public Wanted(List<String> numeric, List<String> categories, List<String> texts) {
    this(numeric, categories, texts, Optional.empty());
  }

  /** The numeric features, then the categories, then the texts. */
  public List<String> all() {
    return Stream.of(numeric, categories, texts).flatMap(List::stream).toList();
  }

  /** What could head a file of one column. Hashed features have too many names to list. */
  public List<String> firstOfEachKind() {
    return Stream.of(numeric, categories, texts).flatMap(names -> names.stream().limit(1)).toList();
  }
}
