package org.latens.export;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.Json;

/** What the summary in a folder says was written there, and is there still. */
record EarlierResult(String kind, List<String> files) {
  private static final EarlierResult NONE = new EarlierResult("", List.of());
  private static final long LARGEST_SUMMARY = 64L << 20;

  static EarlierResult in(Path folder) {
    Map<String, @Nullable Object> summary = read(folder.resolve(Summary.FILE));
    if (!(summary.get(Summary.KIND) instanceof String kind
        && summary.get(Summary.FILES) instanceof List<?> listed)) {
      return NONE;
    }
    return new EarlierResult(
        kind,
        listed.stream()
            .map(String::valueOf)
            .filter(name -> FileSet.isPlainName(name) && !name.equals(Summary.FILE))
            .filter(name -> Files.isRegularFile(folder.resolve(name)))
            .toList());
  }

  List<String> filesOtherThan(List<String> names) {
    return files.stream().filter(name -> !names.contains(name)).toList();
  }

  /** A summary that cannot be read lists no files, so nothing is removed on its word. */
  private static Map<String, @Nullable Object> read(Path file) {
    try {
      return Files.isRegularFile(file) && Files.size(file) <= LARGEST_SUMMARY
          ? Json.parseObject(Files.readString(file))
          : Map.of();
    } catch (IOException unreadable) {
      return Map.of();
    }
  }
}
