package org.latens.bench.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class AblationTest {
  @Test
  void everyAblationStillChangesItsFile() throws IOException {
    assertThat(Ablation.all()).isNotEmpty();
    for (Ablation ablation : Ablation.all()) {
      assertThat(ablation.source()).isNotEqualTo(Files.readString(ablation.file()));
    }
  }
}
