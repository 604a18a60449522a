package org.latens.labels.internal.features;

import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.Media;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.JoinedMatrix;
import org.latens.labels.image.ImageEncoder;
import org.latens.labels.internal.EncoderProvider;
import org.latens.labels.internal.store.Part;

/**
 * The pictures' vectors, as the last numeric features: picture[1], picture[2] and so on.
 *
 * @param column the name of the pictures' column in training
 */
public record PictureColumns(String column, String encoder, String fingerprint, int columns) {
  private static final String KIND = "image-encoder";

  /** Empty if the rows have no pictures, or only show them. */
  static Optional<PictureColumns> of(Features features) {
    return features
        .pictures()
        .filter(Media::isFeature)
        .map(
            pictures -> {
              Media.Vectors vectors = vectors(features);
              return new PictureColumns(
                  pictures.name(),
                  vectors.encoder(),
                  vectors.fingerprint(),
                  vectors.values().columns());
            });
  }

  static PictureColumns read(Part part) {
    part.require(KIND, 1);
    return new PictureColumns(
        part.text("column"),
        part.text("name"),
        part.text("fingerprint"),
        Arguments.between("a picture vector's length", part.integer("columns"), 1, 1 << 16));
  }

  Part toPart() {
    return Part.of(KIND, 1)
        .with("column", column)
        .with("name", encoder)
        .with("fingerprint", fingerprint)
        .with("columns", columns);
  }

  public ImageEncoder namedEncoder() {
    if (!encoder.equals(EncoderProvider.FOR_PICTURES)) {
      throw InputException.of(
          "the model was trained with the image encoder %s; set `imageEncoder` to its folder",
          encoder);
    }
    return ImageEncoder.named(encoder);
  }

  /** Refuses an encoder that gives other vectors. */
  public void require(String name, String itsFingerprint) {
    if (!itsFingerprint.equals(fingerprint)) {
      throw InputException.of(
          "the model was trained with the image encoder %s (%.12s), not with %s (%.12s); set `imageEncoder` to the one it was trained with",
          encoder, fingerprint, name, itsFingerprint);
    }
  }

  Features appendTo(Features features) {
    Media.Vectors vectors = vectors(features);
    require(vectors.encoder(), vectors.fingerprint());
    Stream<String> names = IntStream.rangeClosed(1, columns).mapToObj(k -> "picture[" + k + "]");
    return features.withNumeric(
        Stream.concat(features.numericNames().stream(), names).toList(),
        new JoinedMatrix(features.numeric(), vectors.values()));
  }

  private static Media.Vectors vectors(Features features) {
    return features
        .pictures()
        .orElseThrow(() -> new InputException("the model needs pictures, but these rows have none"))
        .vectors()
        .orElseThrow(
            () ->
                new InputException(
                    "the pictures have no vectors; give them some with ImageFeatures.addTo"));
  }
}
