package org.latens.encoder.internal;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Loads models into onnxruntime. Each input then runs alone and on the caller's thread: a quantised
 * model picks its scales from the whole batch, so batching would make a vector depend on others.
 */
final class Sessions {
  /** The network that a folder's config.json makes of these weights. */
  interface Design {
    Architecture of(Safetensors weights) throws IOException;
  }

  private Sessions() {}

  static OrtSession open(byte[] model) throws IOException, OrtException {
    OrtEnvironment environment = NativeCode.onnxRuntime();
    try (OrtSession.SessionOptions options = options()) {
      return environment.createSession(model, options);
    }
  }

  /** Takes an ONNX file or model.safetensors, and adds all that it reads to the fingerprint. */
  static OrtSession open(Path model, Design design, Fingerprint print)
      throws IOException, OrtException {
    OrtEnvironment environment = NativeCode.onnxRuntime();
    try (OrtSession.SessionOptions options = options()) {
      if (model.endsWith(Safetensors.FILE)) {
        Architecture architecture = design.of(new Safetensors(model));
        byte[] graph = architecture.toOnnx();
        print.add(architecture.settings()).add(model);
        options.addConfigEntry(
            "session.model_external_initializers_file_folder_path",
            String.valueOf(model.toAbsolutePath().getParent()));
        return environment.createSession(graph, options);
      }
      for (Path weights : ExternalWeights.of(model)) {
        print.add(weights);
      }
      print.add(model);
      return environment.createSession(model.toString(), options);
    }
  }

  private static OrtSession.SessionOptions options() throws OrtException {
    OrtSession.SessionOptions options = new OrtSession.SessionOptions();
    options.setIntraOpNumThreads(1);
    // Without it, 8-bit products overflow on processors that lack the VNNI instructions.
    options.addConfigEntry("session.x64quantprecision", "1");
    return options;
  }
}
