package org.latens.options.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.latens.labels.text.SentenceEncoder;

/** What the value of an encoder's option stands for. */
final class EncoderNames {
  private EncoderNames() {}

  /** A folder if there is one, or if the value is plainly a path; else a named model. */
  static SentenceEncoder forText(String value) {
    return Files.exists(Path.of(value)) || !value.matches("[\\w-]+")
        ? SentenceEncoder.read(Path.of(value))
        : SentenceEncoder.named(value.toLowerCase(Locale.ROOT));
  }
}
