package org.latens.encoder.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.InputException;
import org.latens.core.Run;
import org.latens.labels.image.Decoded;
import org.latens.labels.image.ImageEncoder;
import org.latens.labels.image.Pictures;
import org.latens.labels.text.SentenceEncoder;
import org.latens.testing.Fixtures;

/** Models with random weights, against what transformers gives in fixtures.py. */
class TinyModelsTest {
  private static final Path TINY = Fixtures.root().resolve("encoder/src/test/resources/tiny");
  private static final Path PICTURES = TINY.resolveSibling("pictures");

  @TempDir Path folder;

  private static float[] expected(String model) throws IOException {
    List<?> values = Config.read(TINY.resolve("vectors.json")).require(model, List.class);
    float[] vector = new float[values.size()];
    for (int i = 0; i < vector.length; i++) {
      vector[i] = ((Number) values.get(i)).floatValue();
    }
    return vector;
  }

  @ParameterizedTest
  @ValueSource(strings = {"bert", "xlm-roberta", "mpnet", "distilbert"})
  void textModelsNeedNoExport(String model) throws IOException {
    String text = Config.read(TINY.resolve("vectors.json")).require("text", String.class);
    assertThat(SentenceEncoder.read(TINY.resolve(model)).embed(text))
        .containsExactly(expected(model), within(1e-5f));
  }

  @ParameterizedTest
  @ValueSource(strings = {"dinov2", "vit", "resnet"})
  void picturesGiveTheLibrarysVectors(String model) throws IOException {
    ImageEncoder encoder = ImageEncoder.read(TINY.resolve(model));
    assertThat(encoder.columns()).isEqualTo(8);
    assertThat(Pictures.read(PICTURES.resolve("plain.gif")).then(encoder::embed).value().get())
        .containsExactly(expected(model), within(1e-4f));
  }

  @Test
  void aBatchKeepsItsOrderAndItsProblemsAtAnyThreadCount() {
    ImageEncoder encoder = ImageEncoder.read(TINY.resolve("dinov2"));
    IntFunction<Decoded<byte[]>> files =
        i -> Pictures.read(PICTURES.resolve("turned" + i + ".jpg"));
    List<Decoded<float[]>> batch = encoder.embedAll(9, files, Run.defaults().withThreads(4));
    assertThat(batch.get(0).problem()).contains("is missing");
    for (int i = 1; i < 9; i++) {
      assertThat(batch.get(i).value().get())
          .isEqualTo(files.apply(i).then(encoder::embed).value().get())
          .isNotEqualTo(batch.get(i % 8 + 1).value().get());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "preprocessor_config.json, 0.25, 0.5",
    "preprocessor_config.json, \"resample\": 3, \"resample\": 2",
    "config.json, 1e-06, 0.1"
  })
  void theFingerprintFollowsTheSettingsButNotThePlace(String file, String from, String to)
      throws IOException {
    copy("dinov2");
    String before = ImageEncoder.read(TINY.resolve("dinov2")).fingerprint();
    assertThat(ImageEncoder.read(folder).fingerprint()).isEqualTo(before);
    replace(file, from, to);
    assertThat(ImageEncoder.read(folder).fingerprint()).isNotEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({
    "config.json, \"dinov2\", \"swin\", must be exported to model.onnx",
    "config.json, \"num_hidden_layers\": 2, \"num_hidden_layers\": 3, has no encoder.layer.2",
    "preprocessor_config.json, do_rescale, do_pad, sets do_pad to true",
    "preprocessor_config.json, shortest_edge, longest_edge, sets longest_edge",
    "preprocessor_config.json, \"do_center_crop\": true, \"a\": 1, to one size"
  })
  void whatCannotBeFollowedIsRefused(String file, String from, String to, String reason)
      throws IOException {
    copy("dinov2");
    replace(file, from, to);
    assertThatThrownBy(() -> ImageEncoder.read(folder))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void weightsThatAreCutShortAreRefused() throws IOException {
    copy("bert");
    Path weights = folder.resolve("model.safetensors");
    byte[] whole = Files.readAllBytes(weights);
    Files.write(weights, Arrays.copyOf(whole, whole.length - 400));
    assertThatThrownBy(() -> SentenceEncoder.read(folder)).hasMessageContaining("is damaged");
  }

  private void copy(String model) throws IOException {
    for (String name : TINY.resolve(model).toFile().list()) {
      Files.copy(TINY.resolve(model).resolve(name), folder.resolve(name));
    }
  }

  private void replace(String file, String from, String to) throws IOException {
    Files.writeString(
        folder.resolve(file), Files.readString(folder.resolve(file)).replace(from, to));
  }
}
