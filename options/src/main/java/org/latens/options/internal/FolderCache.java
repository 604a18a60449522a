package org.latens.options.internal;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Reads a folder again only if its files have changed. A Python or R session runs many commands in
 * one process, where each reading of an encoder would take seconds and keep its native memory.
 */
final class FolderCache<T> {
  private record Entry<T>(T value, List<String> files) {}

  private final Function<Path, T> reader;
  private final Map<Path, Entry<T>> entries = new HashMap<>();

  FolderCache(Function<Path, T> reader) {
    this.reader = reader;
  }

  synchronized T read(Path folder) {
    Entry<T> entry = entries.get(folder);
    if (entry == null || !entry.files.equals(files(folder))) {
      entry = new Entry<>(reader.apply(folder), files(folder));
      entries.put(folder, entry);
    }
    return entry.value;
  }

  /** The name, size and time of each file of a model, whose modules are folders of their own. */
  private static List<String> files(Path folder) {
    try (Stream<Path> all = Files.walk(folder, 2, FileVisitOption.FOLLOW_LINKS)) {
      return all.sorted().map(Path::toFile).map(FolderCache::describe).toList();
    } catch (IOException | UncheckedIOException unreadable) {
      return List.of();
    }
  }

  private static String describe(File file) {
    return file + " " + file.length() + " " + file.lastModified();
  }
}
