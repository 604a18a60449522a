package org.latens.encoder.internal;

import ai.onnxruntime.OrtException;
import java.io.IOException;

/** The way from a text to its vector, once all files are loaded. */
interface Pipeline {
  /** Differs whenever the vectors do. */
  String fingerprint();

  /** The most tokens of a text that are read, with the end marks. */
  int mostTokens();

  float[] embed(String text) throws IOException, OrtException;
}
