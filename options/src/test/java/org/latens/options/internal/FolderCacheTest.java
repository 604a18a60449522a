package org.latens.options.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderCacheTest {
  @Test
  void aFolderIsReadAgainOnlyOnceItHasChanged(@TempDir Path folder) throws IOException {
    Path file = Files.createDirectory(folder.resolve("onnx")).resolve("model.onnx");
    Files.writeString(file, "one");
    FolderCache<Object> cache = new FolderCache<>(unused -> new Object());

    Object first = cache.read(folder);
    assertThat(cache.read(folder)).isSameAs(first);

    Files.writeString(file, "another");
    assertThat(cache.read(folder)).isNotSameAs(first);
  }
}
