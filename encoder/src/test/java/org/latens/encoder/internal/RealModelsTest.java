package org.latens.encoder.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.labels.text.SentenceEncoder;
import org.latens.testing.Fixtures;

/** The first values of each vector, against those of sentence-transformers in PyTorch. */
class RealModelsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "all-MiniLM-L6-v2",
        "paraphrase-multilingual-MiniLM-L12-v2",
        "e5-small-v2",
        "layered"
      })
  void vectorsAreTheLibrarysInSeveralScripts(String model) throws IOException {
    String folders = System.getenv("LATENS_ENCODERS");
    assumeTrue(
        folders != null && Files.isDirectory(Path.of(folders, model)),
        "skipped: no " + model + "; set LATENS_ENCODERS to the folder that references.py fills");
    Config references =
        Config.read(Fixtures.root().resolve("encoder/src/test/resources/references.json"));
    List<?> given = references.require("texts", List.class);
    List<String> texts = new ArrayList<>(given.stream().map(String::valueOf).toList());
    int copies = references.count("copies").orElseThrow();
    texts.add(String.join(" ", Collections.nCopies(copies, String.join(" ", texts))));
    List<?> expected = references.section("values").require(model, List.class);
    assertThat(expected).hasSameSizeAs(texts);

    SentenceEncoder encoder = SentenceEncoder.read(Path.of(folders, model));
    for (int text = 0; text < texts.size(); text++) {
      float[] vector = encoder.embed(texts.get(text));
      List<?> values = (List<?>) expected.get(text);
      for (int i = 0; i < values.size(); i++) {
        assertThat(vector[i])
            .as(texts.get(text))
            .isCloseTo(((Number) values.get(i)).floatValue(), within(1e-4f));
      }
    }
  }
}
