package org.latens.encoder.internal;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.latens.core.InputException;
import org.latens.labels.internal.EncoderProvider;
import org.latens.labels.text.SentenceEncoder;

/** Finds the files of the bundled encoder, or of one in a folder. */
public final class OnnxEncoders implements EncoderProvider {
  private static final SentenceEncoder BUNDLED =
      new OnnxEncoder(
          "all-MiniLM-L6-v2",
          () -> resource("/all-minilm-l6-v2-q.onnx"),
          () -> resource("/all-minilm-l6-v2-q-tokenizer.json"));

  @Override
  public SentenceEncoder bundled() {
    return BUNDLED;
  }

  @Override
  public SentenceEncoder read(Path folder) {
    Path model = find(folder, "model.onnx", "onnx/model.onnx");
    Path tokenizer = find(folder, "tokenizer.json");
    SentenceEncoder encoder =
        new OnnxEncoder(
            String.valueOf(folder.toAbsolutePath().normalize().getFileName()),
            () -> Files.readAllBytes(model),
            () -> Files.readAllBytes(tokenizer));
    // A model that cannot run is refused before any data is read.
    encoder.embed("a trial");
    return encoder;
  }

  /** The first of the usual places that exists, or else the only file whose name ends alike. */
  private static Path find(Path folder, String... places) {
    String ending = places[0].replace("model", "");
    File[] alike = folder.toFile().listFiles((parent, name) -> name.endsWith(ending));
    return Arrays.stream(places)
        .map(folder::resolve)
        .filter(Files::isRegularFile)
        .findFirst()
        .or(
            () ->
                alike != null && alike.length == 1
                    ? Optional.of(alike[0].toPath())
                    : Optional.empty())
        .orElseThrow(
            () ->
                new InputException(
                    folder
                        + ": there is no "
                        + places[0]
                        + " here; a sentence encoder is a folder with model.onnx and tokenizer.json"));
  }

  private static byte[] resource(String name) throws IOException {
    try (InputStream in = OnnxEncoders.class.getResourceAsStream(name)) {
      if (in == null) {
        throw new IOException(name + " is not on the class path");
      }
      return in.readAllBytes();
    }
  }
}
