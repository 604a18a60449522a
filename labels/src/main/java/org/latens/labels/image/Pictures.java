package org.latens.labels.image;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.latens.core.InputException;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.MediaFiles;
import org.latens.labels.internal.EncoderProvider;

/** Pictures as the bytes of JPEG, PNG, WebP, GIF, BMP or TIFF files. */
public final class Pictures {
  /** A larger file is refused before it is read. */
  public static final int MOST_BYTES = MediaFiles.MOST_BYTES;

  /** A picture whose header states more is refused before it is decoded. */
  public static final int MOST_PIXELS = 200_000_000;

  private Pictures() {}

  /** A file's bytes, unless it is missing, unreadable or too large. */
  public static Decoded<byte[]> read(Path file) {
    try {
      return Decoded.of(MediaFiles.read(file));
    } catch (IOException e) {
      return Decoded.failed(String.valueOf(e.getMessage()));
    }
  }

  /** Such as {@code image/png}, by the first 18 bytes. Empty for any other kind, SVG included. */
  public static Optional<String> mediaType(byte[] picture) {
    return MediaFiles.type(picture).filter(type -> type.startsWith("image/"));
  }

  /**
   * An upright JPEG with no metadata, whose longer side has at most this many pixels.
   *
   * @throws InputException if the module {@code latens-encoder} is not on the class path
   */
  public static Decoded<byte[]> thumbnail(byte[] picture, int side) {
    return EncoderProvider.find()
        .thumbnail(picture, Arguments.between("a thumbnail's side", side, 1, 2048));
  }
}
