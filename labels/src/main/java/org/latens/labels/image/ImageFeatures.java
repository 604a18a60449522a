package org.latens.labels.image;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import org.latens.core.Features;
import org.latens.core.Media;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.labels.internal.EncoderProvider;

/**
 * Turns the rows' pictures into features. Immutable. Learners, cleaners and taggers do so with
 * {@link #defaults()} where it has not been done.
 *
 * <pre>{@code
 * TaggedData encoded = ImageFeatures.defaults().keptIn(Path.of("out/vectors")).addTo(data, run);
 * }</pre>
 */
public final class ImageFeatures {
  private final Optional<ImageEncoder> encoder;
  private final boolean encodes;
  private final Optional<Path> folder;

  private ImageFeatures(Optional<ImageEncoder> encoder, boolean encodes, Optional<Path> folder) {
    this.encoder = encoder;
    this.encodes = encodes;
    this.folder = folder;
  }

  /** Uses {@code dinov2-small}, keeps nothing, and leaves alone what has been encoded. */
  public static ImageFeatures defaults() {
    return new ImageFeatures(Optional.empty(), true, Optional.empty());
  }

  public ImageFeatures withEncoder(ImageEncoder chosen) {
    return new ImageFeatures(Optional.of(chosen), true, folder);
  }

  /** The pictures are only shown, for rows that have other features or scores. */
  public ImageFeatures withoutEncoder() {
    return new ImageFeatures(Optional.empty(), false, folder);
  }

  /** Keeps each vector in a folder at once, so that no picture is encoded twice by one encoder. */
  public ImageFeatures keptIn(Path vectors) {
    return new ImageFeatures(encoder, encodes, Optional.of(vectors));
  }

  /** The encoder that was chosen, if one was. */
  public Optional<ImageEncoder> encoder() {
    return encoder;
  }

  public TaggedData addTo(TaggedData data, Run run) {
    Features encoded = addTo(data.features(), run);
    return encoded.equals(data.features()) ? data : data.withFeatures(encoded);
  }

  /**
   * The rows with their pictures' vectors. A notice names each picture that is missing or damaged.
   *
   * @throws org.latens.core.InputException if the encoder has not been fetched, or no picture can
   *     be read
   * @throws UncheckedIOException if the vectors cannot be kept
   */
  public Features addTo(Features features, Run run) {
    Media pictures = features.pictures().orElse(null);
    if (pictures == null) {
      return features;
    }
    PictureJob job = new PictureJob(pictures, features.ids(), run);
    if (!encodes) {
      job.check();
      return features.withPictures(pictures.onlyShown());
    }
    if (encoder.isEmpty() && (pictures.vectors().isPresent() || !pictures.isFeature())) {
      return features;
    }
    ImageEncoder used = encoder.orElseGet(() -> ImageEncoder.named(EncoderProvider.FOR_PICTURES));
    try {
      return features.withPictures(pictures.withVectors(job.encode(used, folder)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
