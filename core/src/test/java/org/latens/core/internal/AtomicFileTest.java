package org.latens.core.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
  @TempDir Path folder;

  @Test
  void aFailedWriteLeavesOnlyTheEarlierFile() throws IOException {
    Path target = Files.writeString(folder.resolve("out.csv"), "earlier");
    assertThatThrownBy(
            () ->
                AtomicFile.write(
                    target,
                    out -> {
                      out.write(new byte[200_000]);
                      throw new IOException("No space left on device");
                    }))
        .hasMessageContaining("No space");
    assertThat(target).hasContent("earlier");
    assertThat(folder.toFile().list()).containsExactly("out.csv");
  }

  @Test
  void aDraftIsHiddenUntilCommitted() throws IOException {
    Path target = folder.resolve("new/out.csv");
    try (AtomicFile draft = AtomicFile.stage(target, out -> out.write('x'))) {
      assertThat(target).doesNotExist();
      draft.commit();
    }
    assertThat(target).hasContent("x");
  }

  @Test
  void theDraftOfADeadProcessIsRemoved() throws IOException {
    Files.writeString(folder.resolve(".latens-2000000000-1.part"), "half");
    AtomicFile.write(folder.resolve("out.csv"), out -> out.write('x'));
    assertThat(folder.toFile().list()).containsExactly("out.csv");
  }
}
