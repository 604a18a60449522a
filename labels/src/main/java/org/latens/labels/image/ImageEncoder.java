package org.latens.labels.image;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.latens.core.InputException;
import org.latens.core.Run;
import org.latens.core.internal.Parallel;
import org.latens.labels.internal.EncoderProvider;

/**
 * A pretrained model that turns a picture into a vector, so that pictures of like things lie close.
 * An implementation must be safe to share between threads.
 */
public interface ImageEncoder {
  /**
   * A model that has been fetched, such as {@code dinov2-small}. It is loaded at its first use.
   *
   * @throws InputException if it is unknown, or not fetched, naming the command that fetches it
   */
  static ImageEncoder named(String name) {
    return EncoderProvider.find().imageEncoder(name);
  }

  /**
   * The model in a folder with {@code preprocessor_config.json}, and {@code model.onnx} or the
   * {@code model.safetensors} of a DINOv2 or ViT. It stays loaded until the process ends.
   *
   * @throws InputException if the folder cannot be followed, or {@code latens-encoder} is absent
   */
  static ImageEncoder read(Path folder) {
    return EncoderProvider.find().imageEncoder(folder);
  }

  /** What people call it. */
  String name();

  /** Differs whenever the vectors do. A model file keeps it, and refuses any other. */
  String fingerprint();

  /** The number of values in each vector. */
  int columns();

  /**
   * The vector of a picture's file, which depends on nothing else, or what is wrong with the file.
   *
   * @throws InputException if the encoder cannot run here, saying why
   */
  Decoded<float[]> embed(byte[] picture);

  /** The vectors of pictures 0 to count - 1. Each thread asks for, and holds, one at a time. */
  default List<Decoded<float[]>> embedAll(
      int count, IntFunction<Decoded<byte[]>> pictures, Run run) {
    AtomicInteger done = new AtomicInteger();
    return Parallel.map(
        run.threads(),
        count,
        index -> {
          Decoded<float[]> vector = pictures.apply(index).then(this::embed);
          synchronized (done) {
            run.monitor().progress("encoding pictures", done.incrementAndGet(), count);
          }
          return vector;
        });
  }
}
