package org.latens.encoder.internal;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * A loaded model. Each text runs alone and on the caller's thread: a quantised model picks its
 * scales from the whole batch, so batching would make a vector depend on the other texts.
 */
final class Transformer {
  private final OrtEnvironment environment;
  private final OrtSession session;
  private final WordPieces pieces;

  Transformer(byte[] model, String tokenizer) throws IOException, OrtException {
    pieces = new WordPieces(tokenizer);
    environment = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
    environment.setTelemetry(false);
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      options.setIntraOpNumThreads(1);
      // Without it, 8-bit products overflow on processors that lack the VNNI instructions.
      options.addConfigEntry("session.x64quantprecision", "1");
      session = environment.createSession(model, options);
    }
  }

  /** The mean of the tokens' vectors, or the one vector of a model that pools them itself. */
  float[] embed(String text) throws OrtException {
    long[] tokens = pieces.of(text);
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
              default -> throw new OrtException("it takes the unknown input " + name);
            };
        inputs.put(name, OnnxTensor.createTensor(environment, new long[][] {values}));
      }
      try (OrtSession.Result result = session.run(inputs)) {
        return mean((OnnxTensor) result.get(0));
      }
    } finally {
      inputs.values().forEach(OnnxTensor::close);
    }
  }

  private static float[] mean(OnnxTensor output) throws OrtException {
    long[] shape = output.getInfo().getShape();
    FloatBuffer values = output.getFloatBuffer();
    if (values == null || shape.length < 2) {
      throw new OrtException("its first output holds no vectors");
    }
    float[] mean = new float[(int) shape[shape.length - 1]];
    float share = (float) mean.length / values.remaining();
    while (values.hasRemaining()) {
      for (int i = 0; i < mean.length; i++) {
        mean[i] += share * values.get();
      }
    }
    return mean;
  }
}
