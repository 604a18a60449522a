package org.latens.encoder.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.latens.labels.internal.EncoderProvider;
import org.latens.labels.text.SentenceEncoder;

/** The encoder in a folder. */
final class FolderEncoder extends OnnxEncoder implements EncoderProvider.Rereadable {
  private final Path folder;

  FolderEncoder(String name, Path folder) {
    super(name, () -> new FolderPipeline(ModelFolder.read(folder)));
    this.folder = folder;
  }

  @Override
  public Optional<SentenceEncoder> readAs(String fingerprint) {
    try {
      ModelFolder parts = ModelFolder.read(folder);
      Path model = parts.model();
      Path tokenizer = parts.tokenizer();
      if (!new Fingerprint().add(model).add(tokenizer).finish().equals(fingerprint)) {
        return Optional.empty();
      }
      return Optional.of(
          new OnnxEncoder(
              name(),
              () -> new PlainPipeline(Files.readAllBytes(model), Files.readAllBytes(tokenizer))));
    } catch (IOException e) {
      throw failure(e.getMessage());
    }
  }
}
