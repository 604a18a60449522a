package org.latens.encoder.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.latens.labels.internal.EncoderProvider;
import org.latens.labels.text.SentenceEncoder;

/** Finds the files of the bundled encoder, or of one in a folder. */
public final class OnnxEncoders implements EncoderProvider {
  private static final SentenceEncoder BUNDLED =
      new OnnxEncoder(
          "all-MiniLM-L6-v2",
          () ->
              new PlainPipeline(
                  resource("/all-minilm-l6-v2-q.onnx"),
                  resource("/all-minilm-l6-v2-q-tokenizer.json")));

  @Override
  public SentenceEncoder bundled() {
    return BUNDLED;
  }

  @Override
  public SentenceEncoder read(Path folder) {
    SentenceEncoder encoder =
        new FolderEncoder(
            String.valueOf(folder.toAbsolutePath().normalize().getFileName()), folder);
    // A model that cannot run is refused before any data is read.
    encoder.embed("a trial");
    return encoder;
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
