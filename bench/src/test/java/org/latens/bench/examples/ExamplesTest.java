package org.latens.bench.examples;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.latens.testing.Fixtures;

class ExamplesTest {
  @Test
  void theBundledFilesAreWhatTheGeneratorWrites() {
    assertThat(Examples.files())
        .isNotEmpty()
        .allSatisfy(
            (name, text) ->
                assertThat(Fixtures.root().resolve("examples/" + name)).hasContent(text));
  }
}
