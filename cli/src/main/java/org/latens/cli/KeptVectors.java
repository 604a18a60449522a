package org.latens.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.latens.labels.image.ImageFeatures;

/** Where the commands keep the vectors of pictures: in the folder of a cleaning's results. */
final class KeptVectors {
  private static final String FOLDER = "vectors";

  private KeptVectors() {}

  static ImageFeatures in(Path results, ImageFeatures images) {
    return images.keptIn(results.resolve(FOLDER));
  }

  /** A command that writes no folder shares those of a cleaning in which one of its files lies. */
  static ImageFeatures beside(List<Path> files, ImageFeatures images) {
    return files.stream()
        .map(file -> file.resolveSibling(FOLDER))
        .filter(
            folder ->
                Files.isWritable(folder) && Files.exists(folder.resolveSibling("summary.json")))
        .findFirst()
        .map(images::keptIn)
        .orElse(images);
  }
}
