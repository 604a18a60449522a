package org.latens.encoder.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.DoubleUnaryOperator;

/** The Dense module of sentence-transformers: activation(W x + b). */
final class Dense implements Layer {
  private static final String ACTIVATION = "activation_function";

  private final int inputs;
  private final float[] weights;
  private final float[] biases;
  private final DoubleUnaryOperator activation;

  Dense(Config module) throws IOException {
    module.expect("use_residual", false);
    Path file = module.file().resolveSibling(Safetensors.FILE);
    if (!Files.isRegularFile(file)) {
      throw new IOException(
          "there is no " + file + "; a current sentence-transformers writes it when it saves");
    }
    Safetensors tensors = new Safetensors(file);
    inputs = module.count("in_features").orElseThrow(() -> module.unsupported("in_features"));
    int outputs =
        module.count("out_features").orElseThrow(() -> module.unsupported("out_features"));
    weights = tensors.read("linear.weight", outputs, inputs);
    biases = module.flag("bias", true) ? tensors.read("linear.bias", outputs) : new float[outputs];
    activation =
        switch (activationName(module)) {
          case "Identity" -> x -> x;
          case "Tanh" -> StrictMath::tanh;
          case "ReLU" -> x -> Math.max(x, 0);
          case "Sigmoid" -> x -> 1 / (1 + StrictMath.exp(-x));
          default -> throw module.unsupported(ACTIVATION);
        };
  }

  static String activationName(Config module) throws IOException {
    return module
        .find(ACTIVATION, String.class)
        .map(name -> name.replaceFirst("^torch\\.nn\\.(.*\\.)?", ""))
        .orElse("Tanh");
  }

  @Override
  public float[] apply(float[] vector) throws IOException {
    if (vector.length != inputs) {
      throw new IOException(
          "its dense layer takes " + inputs + " values, but is given " + vector.length);
    }
    float[] result = new float[biases.length];
    for (int output = 0; output < result.length; output++) {
      double sum = biases[output];
      for (int i = 0; i < inputs; i++) {
        sum += (double) weights[output * inputs + i] * vector[i];
      }
      result[output] = (float) activation.applyAsDouble(sum);
    }
    return result;
  }
}
