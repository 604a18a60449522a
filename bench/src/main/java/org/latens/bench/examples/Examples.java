package org.latens.bench.examples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** Writes the files in examples/. */
public final class Examples {
  private Examples() {}

  /** Takes the folder to write to. */
  public static void main(String[] arguments) throws IOException {
    Path folder =
        Files.createDirectories(Path.of(arguments.length > 0 ? arguments[0] : "examples"));
    for (Map.Entry<String, String> file : files().entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
  }

  /** Each file's content, by name. */
  static Map<String, String> files() {
    Map<String, String> files = new TreeMap<>(SyntheticSongs.files());
    files.putAll(SyntheticSurvey.files());
    return files;
  }
}
