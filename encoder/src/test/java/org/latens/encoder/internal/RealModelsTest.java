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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.encoder.internal.hub.HubModel;
import org.latens.labels.image.ImageEncoder;
import org.latens.labels.image.Pictures;
import org.latens.labels.text.SentenceEncoder;
import org.latens.testing.Fixtures;

/** The first values of each vector, against those that references.py gets from PyTorch. */
class RealModelsTest {
  private static final Path RESOURCES = Fixtures.root().resolve("encoder/src/test/resources");

  @Test
  void theMultilingualModelIsTheLibrarysAndHasItsPinnedFingerprint() throws IOException {
    SentenceEncoder encoder = SentenceEncoder.read(Fixtures.pretrained("multilingual-minilm"));
    assertThat(encoder.fingerprint()).isEqualTo(HubModel.named(encoder.name()).fingerprint());
    matchesInSeveralScripts(encoder, "paraphrase-multilingual-MiniLM-L12-v2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"all-MiniLM-L6-v2", "all-mpnet-base-v2", "e5-small-v2", "layered"})
  void otherFoldersAreTheLibrarys(String model) throws IOException {
    String folders = System.getenv("LATENS_ENCODERS");
    assumeTrue(
        folders != null && Files.isDirectory(Path.of(folders, model)),
        "skipped: no " + model + "; set LATENS_ENCODERS to the folder that references.py fills");
    matchesInSeveralScripts(SentenceEncoder.read(Path.of(folders, model)), model);
  }

  @Test
  void dinov2IsTheLibrarysAndHasItsPinnedFingerprint() throws IOException {
    ImageEncoder encoder = ImageEncoder.read(Fixtures.pretrained("dinov2-small"));
    assertThat(encoder.fingerprint()).isEqualTo(HubModel.named(encoder.name()).fingerprint());
    float[] vector =
        Pictures.read(RESOURCES.resolve("pictures/plain.gif")).then(encoder::embed).value().get();
    matches(vector, references().section("values").require(encoder.name(), List.class), 1e-3f);
  }

  private static Config references() throws IOException {
    return Config.read(RESOURCES.resolve("references.json"));
  }

  private static void matchesInSeveralScripts(SentenceEncoder encoder, String model)
      throws IOException {
    Config references = references();
    List<?> given = references.require("texts", List.class);
    List<String> texts = new ArrayList<>(given.stream().map(String::valueOf).toList());
    int copies = references.count("copies").orElseThrow();
    texts.add(String.join(" ", Collections.nCopies(copies, String.join(" ", texts))));
    List<?> expected = references.section("values").require(model, List.class);
    assertThat(expected).hasSameSizeAs(texts);
    for (int text = 0; text < texts.size(); text++) {
      matches(encoder.embed(texts.get(text)), (List<?>) expected.get(text), 1e-4f);
    }
  }

  private static void matches(float[] vector, List<?> values, float tolerance) {
    for (int i = 0; i < values.size(); i++) {
      assertThat(vector[i]).isCloseTo(((Number) values.get(i)).floatValue(), within(tolerance));
    }
  }
}
