package org.latens.encoder.internal;

import java.io.IOException;
import java.util.Set;
import java.util.TreeSet;

/** A kind of network whose graph Latens writes itself, for a folder that has only its weights. */
interface Architecture {
  /** What decides the vectors besides the weights. Model files depend on this text. */
  String settings();

  byte[] toOnnx() throws IOException;

  static String type(Config model, Set<String> known) throws IOException {
    String type = model.require("model_type", String.class);
    if (!known.contains(type)) {
      throw new IOException(
          "a model of type "
              + type
              + " must be exported to model.onnx; Latens reads model.safetensors only for "
              + String.join(", ", new TreeSet<>(known)));
    }
    return type;
  }
}
