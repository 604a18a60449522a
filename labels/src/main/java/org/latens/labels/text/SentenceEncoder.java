package org.latens.labels.text;

import java.nio.file.Path;
import java.util.ServiceLoader;
import org.latens.core.InputException;
import org.latens.labels.internal.EncoderProvider;

/**
 * A pretrained model that turns a text into a vector, so that texts of like meaning lie close. An
 * implementation must be safe to share between threads.
 */
public interface SentenceEncoder {
  /**
   * The English model that comes with Latens. It is loaded at its first use.
   *
   * @throws InputException if the module {@code latens-encoder} is not on the class path
   */
  static SentenceEncoder bundled() {
    return provider().bundled();
  }

  /**
   * The model in a folder of sentence-transformers that holds {@code model.onnx} and {@code
   * tokenizer.json}. It gives that library's vectors, and stays loaded until the process ends.
   *
   * @throws InputException if the folder cannot be followed, or {@code latens-encoder} is absent
   */
  static SentenceEncoder read(Path folder) {
    return provider().read(folder);
  }

  private static EncoderProvider provider() {
    return ServiceLoader.load(EncoderProvider.class, SentenceEncoder.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () -> new InputException("the module latens-encoder is not on the class path"));
  }

  /** What people call it. */
  String name();

  /** Differs whenever the vectors do. A model file keeps it, and refuses any other. */
  String fingerprint();

  /**
   * The text's vector, which depends on nothing else. All vectors have the same number of values.
   *
   * @throws InputException if the encoder cannot run here, saying why
   */
  float[] embed(String text);
}
