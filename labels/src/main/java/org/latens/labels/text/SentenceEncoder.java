package org.latens.labels.text;

import java.nio.file.Path;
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
   * @throws InputException if the module {@code latens-encoder} is not on the class path, or was
   *     built without the model and that has not been fetched
   */
  static SentenceEncoder bundled() {
    return named(EncoderProvider.ENGLISH);
  }

  /**
   * A model that has been fetched, such as {@code multilingual-minilm}. It is loaded at its first
   * use.
   *
   * @throws InputException if it is unknown, or not fetched, naming the command that fetches it
   */
  static SentenceEncoder named(String name) {
    return EncoderProvider.find().sentenceEncoder(name);
  }

  /**
   * The model in a folder of sentence-transformers, whose vectors it gives. It stays loaded until
   * the process ends.
   *
   * @throws InputException if the folder cannot be followed, or {@code latens-encoder} is absent
   */
  static SentenceEncoder read(Path folder) {
    return EncoderProvider.find().sentenceEncoder(folder);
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
