package org.latens.encoder.internal;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;

/** A loaded model that takes a text's tokens. */
final class Transformer {
  private final OrtSession session;

  Transformer(OrtSession session) {
    this.session = session;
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
        inputs.put(
            name, OnnxTensor.createTensor(OrtEnvironment.getEnvironment(), new long[][] {values}));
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
