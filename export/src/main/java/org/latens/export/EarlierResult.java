package org.latens.export;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.latens.core.Notice;
import org.latens.core.internal.Json;
import org.latens.core.internal.Originals;

/**
 * What the summary in a folder says was written there, and is there still. Any other content is
 * someone's work, and is copied before it is replaced.
 */
final class EarlierResult {
  private static final long LARGEST_SUMMARY = 64L << 20;

  private final Path folder;
  private final String kind;
  private final List<String> files;

  /** For each name, a content that loses nothing by being replaced. */
  private final Set<Map.Entry<String, String>> spare = new HashSet<>();

  /** {@code absorbed} gives the digests of edited files whose edits the new result holds. */
  EarlierResult(Path folder, Map<String, String> absorbed) throws IOException {
    Path file = folder.resolve(Summary.FILE);
    Map<String, @Nullable Object> summary = read(file);
    this.folder = folder;
    this.spare.addAll(absorbed.entrySet());
    if (!(summary.get(Summary.KIND) instanceof String result
        && summary.get(Summary.FILES) instanceof List<?> listed)) {
      this.kind = "";
      this.files = List.of();
      return;
    }
    this.kind = result;
    this.files =
        listed.stream()
            .map(String::valueOf)
            .filter(name -> FileSet.isPlainName(name) && !name.equals(Summary.FILE))
            .filter(name -> Files.isRegularFile(folder.resolve(name)))
            .toList();
    spare.add(Map.entry(Summary.FILE, Originals.digest(file)));
    for (String name : files) {
      Path written = folder.resolve(name);
      if (summary.get(Summary.DIGESTS) instanceof Map<?, ?> digests) {
        spare.add(Map.entry(name, String.valueOf(digests.get(name))));
      } else if (Files.getLastModifiedTime(written).compareTo(Files.getLastModifiedTime(file))
          <= 0) {
        // Version 0.1.0 recorded no digests, but wrote the summary last.
        spare.add(Map.entry(name, Originals.digest(written)));
      }
    }
  }

  String kind() {
    return kind;
  }

  List<String> filesOtherThan(List<String> names) {
    return files.stream().filter(name -> !names.contains(name)).toList();
  }

  /** Copies the file aside if replacing it would lose something, and then returns a notice. */
  Optional<Notice> protect(String name) throws IOException {
    Path file = folder.resolve(name);
    if (!Files.isRegularFile(file)
        || Files.size(file) == 0
        || !spare.add(Map.entry(name, Originals.digest(file)))) {
      return Optional.empty();
    }
    boolean edited = files.contains(name);
    return Optional.of(
        Notice.warning(
            "%s %s, so it is kept as %s",
            name,
            edited ? "has been edited" : "is not from an earlier result",
            Originals.keep(file, edited ? "edited" : "kept").getFileName()));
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
