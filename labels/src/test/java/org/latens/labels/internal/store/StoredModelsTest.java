package org.latens.labels.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.latens.labels.Tagger;

class StoredModelsTest {
  static Set<String> names() {
    return StoredModels.learners().keySet();
  }

  @ParameterizedTest
  @MethodSource("names")
  void aVersionOneFileStillGivesItsScores(String name) throws IOException {
    Tagger tagger = Tagger.load(new ByteArrayInputStream(StoredModels.bytes(name)));
    assertThat(name).startsWith(tagger.method());
    assertThat(StoredModels.scores(tagger))
        .containsExactly(StoredModels.recordedScores(name), within(1e-5));
  }
}
