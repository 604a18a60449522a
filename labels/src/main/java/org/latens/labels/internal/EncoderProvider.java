package org.latens.labels.internal;

import java.nio.file.Path;
import org.latens.labels.text.SentenceEncoder;

/** What the module {@code latens-encoder} supplies, as a service. */
public interface EncoderProvider {
  SentenceEncoder bundled();

  SentenceEncoder read(Path folder);
}
