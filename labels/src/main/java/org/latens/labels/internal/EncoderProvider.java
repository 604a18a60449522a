package org.latens.labels.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.latens.core.InputException;
import org.latens.core.Monitor;
import org.latens.labels.image.Decoded;
import org.latens.labels.image.ImageEncoder;
import org.latens.labels.models.Models;
import org.latens.labels.text.SentenceEncoder;

/** What the module {@code latens-encoder} supplies, as a service. */
public interface EncoderProvider {
  String ENGLISH = "minilm";
  String MULTILINGUAL = "multilingual-minilm";
  String FOR_PICTURES = "dinov2-small";

  static EncoderProvider find() {
    return ServiceLoader.load(EncoderProvider.class, EncoderProvider.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () -> new InputException("the module latens-encoder is not on the class path"));
  }

  SentenceEncoder sentenceEncoder(String name);

  SentenceEncoder sentenceEncoder(Path folder);

  /** The share of the texts' words that are whole in the English encoder's vocabulary. */
  double englishShare(List<String> texts);

  ImageEncoder imageEncoder(String name);

  ImageEncoder imageEncoder(Path folder);

  Decoded<byte[]> thumbnail(byte[] picture, int side);

  List<Models.Entry> models();

  Path fetch(String name, Monitor monitor) throws IOException;

  /** An image encoder that also tells a picture's coarse colours, from the same decoding. */
  interface Colouring {
    int GRID = 8;
    int COLOURS = 3 * GRID * GRID;

    /** The vector, then the mean red, green and blue in each cell of a grid. */
    Decoded<float[]> embedWithColours(byte[] picture);
  }

  /** An encoder whose files an earlier release read in another way. */
  interface Rereadable {
    /** The reading with this fingerprint, so that a stored model keeps its scores. */
    Optional<SentenceEncoder> readAs(String fingerprint);
  }
}
