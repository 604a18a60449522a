package org.latens.labels.internal;

import java.nio.file.Path;
import java.util.Optional;
import org.latens.labels.text.SentenceEncoder;

/** What the module {@code latens-encoder} supplies, as a service. */
public interface EncoderProvider {
  SentenceEncoder bundled();

  SentenceEncoder read(Path folder);

  /** An encoder whose files an earlier release read in another way. */
  interface Rereadable {
    /** The reading with this fingerprint, so that a stored model keeps its scores. */
    Optional<SentenceEncoder> readAs(String fingerprint);
  }
}
