package org.latens.labels.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.latens.core.InputException;
import org.latens.core.internal.Arguments;
import org.latens.labels.internal.EncoderProvider;

/** Pictures as the bytes of JPEG, PNG, WebP, GIF, BMP or TIFF files. */
public final class Pictures {
  /** A larger file is refused before it is read. */
  public static final int MOST_BYTES = 256_000_000;

  /** A picture whose header states more is refused before it is decoded. */
  public static final int MOST_PIXELS = 200_000_000;

  private static final int SIGNATURE_BYTES = 18;

  private static final Map<String, Pattern> SIGNATURES =
      Map.of(
          "image/jpeg", Pattern.compile("\\xff\\xd8\\xff"),
          "image/png", Pattern.compile("\\x89PNG\\r\\n\\x1a\\n"),
          "image/webp", Pattern.compile("(?s)RIFF....WEBPVP8"),
          "image/gif", Pattern.compile("GIF8[79]a"),
          "image/bmp", Pattern.compile("(?s)BM.{12}[\\x0c\\x28\\x34\\x38\\x40\\x6c\\x7c]\\x00{3}"),
          "image/tiff", Pattern.compile("II[*+]\\x00|MM\\x00[*+]"));

  private Pictures() {}

  /** A file's bytes, unless it is missing, unreadable or too large. */
  public static Decoded<byte[]> read(Path file) {
    if (!Files.isRegularFile(file)) {
      return Decoded.failed(Files.exists(file) ? "is not a file" : "is missing");
    }
    try {
      return Files.size(file) > MOST_BYTES
          ? Decoded.failed("is over the limit of " + MOST_BYTES / 1_000_000 + " MB")
          : Decoded.of(Files.readAllBytes(file));
    } catch (IOException e) {
      return Decoded.failed("cannot be read");
    }
  }

  /** Such as {@code image/png}, by the first 18 bytes. Empty for any other kind, SVG included. */
  public static Optional<String> mediaType(byte[] picture) {
    String start = new String(picture, 0, Math.min(picture.length, SIGNATURE_BYTES), ISO_8859_1);
    return SIGNATURES.entrySet().stream()
        .filter(signature -> signature.getValue().matcher(start).lookingAt())
        .map(Map.Entry::getKey)
        .findAny();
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
