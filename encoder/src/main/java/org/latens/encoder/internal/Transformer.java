package org.latens.encoder.internal;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * A loaded model. Each text runs alone and on the caller's thread: a quantised model picks its
 * scales from the whole batch, so batching would make a vector depend on the other texts.
 */
final class Transformer {
  private final OrtEnvironment environment;
  private final OrtSession session;

  Transformer(byte[] model) throws IOException, OrtException {
    environment = NativeCode.onnxRuntime();
    try (OrtSession.SessionOptions options = options()) {
      session = environment.createSession(model, options);
    }
  }

  /** The model may keep its weights in files beside it. */
  Transformer(Path model) throws IOException, OrtException {
    environment = NativeCode.onnxRuntime();
    try (OrtSession.SessionOptions options = options()) {
      session = environment.createSession(model.toString(), options);
    }
  }

  private static OrtSession.SessionOptions options() throws OrtException {
    OrtSession.SessionOptions options = new OrtSession.SessionOptions();
    options.setIntraOpNumThreads(1);
    // Without it, 8-bit products overflow on processors that lack the VNNI instructions.
    options.addConfigEntry("session.x64quantprecision", "1");
    return options;
  }

  /** Whether its first output is one vector for the whole text. */
  boolean pools() throws OrtException {
    return session.getOutputInfo().values().iterator().next().getInfo() instanceof TensorInfo first
        && first.getShape().length == 2;
  }

  /** The vectors of its first output: one for each token, unless it pools them. */
  float[][] run(long[] tokens) throws OrtException {
    long[] ones = new long[tokens.length];
    Arrays.fill(ones, 1);
    Map<String, OnnxTensor> inputs = new HashMap<>();
    try {
      for (String name : session.getInputNames()) {
        long[] values =
            switch (name) {
              case "input_ids" -> tokens;
              case "attention_mask" -> ones;
              case "token_type_ids" -> new long[tokens.length];
              case "position_ids" -> LongStream.range(0, tokens.length).toArray();
              default -> throw new OrtException("it takes the unknown input " + name);
            };
        inputs.put(name, OnnxTensor.createTensor(environment, new long[][] {values}));
      }
      try (OrtSession.Result result = session.run(inputs)) {
        if (result.get(0) instanceof OnnxTensor output) {
          long[] shape = output.getInfo().getShape();
          FloatBuffer values = output.getFloatBuffer();
          if (values != null && values.hasRemaining() && shape.length >= 2) {
            return rows(values, (int) shape[shape.length - 1]);
          }
        }
        throw new OrtException("its first output holds no vectors");
      }
    } finally {
      inputs.values().forEach(OnnxTensor::close);
    }
  }

  private static float[][] rows(FloatBuffer values, int width) {
    float[][] rows = new float[values.remaining() / width][width];
    for (float[] row : rows) {
      values.get(row);
    }
    return rows;
  }
}
