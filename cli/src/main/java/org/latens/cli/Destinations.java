package org.latens.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.latens.core.InputException;

/** Checks an output's place before the long step, so that a slip costs neither time nor data. */
final class Destinations {
  private Destinations() {}

  static void checkFolder(Path folder) {
    Path existing = folder.toAbsolutePath();
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    if (!Files.isDirectory(existing)) {
      throw new InputException(
          "--out needs the folder "
              + folder
              + ", but "
              + existing
              + " is a file; choose another place");
    }
    if (!Files.isWritable(existing)) {
      throw new InputException(
          "--out: " + existing + " cannot be written to; choose another place");
    }
  }

  /** The folder, whose files of the given names must not be inputs. */
  static void checkFolder(Path folder, List<String> outputs, List<Path> inputs) throws IOException {
    checkFolder(folder);
    for (String name : outputs) {
      checkFile(folder.resolve(name), inputs);
    }
  }

  static void checkFile(Path file, List<Path> inputs) throws IOException {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw new InputException(
          "--out: " + file + " is a folder, but a file is to be written there");
    }
    checkFolder(folder);
    for (Path input : inputs) {
      if (Files.exists(file) && Files.exists(input) && Files.isSameFile(file, input)) {
        throw new InputException(
            "--out would overwrite the input " + input + "; choose another place");
      }
    }
  }
}
