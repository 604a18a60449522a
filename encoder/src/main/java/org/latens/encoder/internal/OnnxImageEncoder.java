package org.latens.encoder.internal;

import ai.onnxruntime.OrtException;
import java.nio.FloatBuffer;
import org.latens.encoder.internal.picture.Decoder;
import org.latens.encoder.internal.picture.Pixels;
import org.latens.labels.image.Decoded;
import org.latens.labels.image.ImageEncoder;
import org.latens.labels.internal.EncoderProvider;

/** An image encoder that is loaded at its first use. */
final class OnnxImageEncoder implements ImageEncoder, EncoderProvider.Colouring {
  private final String name;
  private final Loaded<ImagePipeline> pipeline;

  OnnxImageEncoder(String name, Loaded.Loader<ImagePipeline> loader) {
    this.name = name;
    this.pipeline = new Loaded<>("the image encoder " + name, loader);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String fingerprint() {
    return pipeline.get().fingerprint();
  }

  @Override
  public int columns() {
    return pipeline.get().columns();
  }

  @Override
  public Decoded<float[]> embed(byte[] picture) {
    return Decoder.decode(picture).then(this::embed);
  }

  @Override
  public Decoded<float[]> embedWithColours(byte[] picture) {
    return Decoder.decode(picture)
        .then(
            pixels ->
                embed(pixels)
                    .then(
                        vector ->
                            Decoded.of(
                                FloatBuffer.allocate(vector.length + COLOURS)
                                    .put(vector)
                                    .put(pixels.means(GRID))
                                    .array())));
  }

  private Decoded<float[]> embed(Pixels pixels) {
    try {
      return Decoded.of(pipeline.get().embed(pixels));
    } catch (OrtException e) {
      throw pipeline.failure(e.getMessage());
    }
  }
}
