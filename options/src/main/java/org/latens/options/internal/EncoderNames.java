package org.latens.options.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.latens.labels.image.ImageEncoder;
import org.latens.labels.image.ImageFeatures;
import org.latens.labels.text.SentenceEncoder;

/** What the value of an encoder's option stands for. */
final class EncoderNames {
  private static final FolderCache<SentenceEncoder> FOR_TEXT =
      new FolderCache<>(SentenceEncoder::read);
  private static final FolderCache<ImageEncoder> FOR_PICTURES =
      new FolderCache<>(ImageEncoder::read);

  private EncoderNames() {}

  static SentenceEncoder forText(String value) {
    return isFolder(value)
        ? FOR_TEXT.read(Path.of(value))
        : SentenceEncoder.named(value.toLowerCase(Locale.ROOT));
  }

  static ImageFeatures forPictures(String value) {
    ImageFeatures usual = ImageFeatures.defaults();
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "auto" -> usual;
      case "none" -> usual.withoutEncoder();
      default ->
          usual.withEncoder(
              isFolder(value)
                  ? FOR_PICTURES.read(Path.of(value))
                  : ImageEncoder.named(value.toLowerCase(Locale.ROOT)));
    };
  }

  /** A folder if there is one, or if the value is plainly a path; else a named model. */
  private static boolean isFolder(String value) {
    return Files.exists(Path.of(value)) || !value.matches("[\\w-]+");
  }
}
