package org.latens.encoder.internal;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The parts that all transformer encoders share, on a matrix of tokens by values. */
final class Blocks {
  private final Graph graph;
  private final int layers;
  private final int heads;
  private final int width;
  private final float epsilon;
  private final String activation;

  /** DistilBERT has names of its own for the settings. */
  Blocks(Graph graph, Config model) throws IOException {
    this.graph = graph;
    layers = count(model, "num_hidden_layers", "n_layers");
    heads = count(model, "num_attention_heads", "n_heads");
    width = count(model, "hidden_size", "dim");
    epsilon = model.find("layer_norm_eps", Number.class).orElse(1e-12).floatValue();
    String key = model.entries().containsKey("activation") ? "activation" : "hidden_act";
    activation = model.find(key, String.class).orElse("gelu");
    if (!List.of("gelu", "gelu_new", "gelu_pytorch_tanh", "relu").contains(activation)) {
      throw model.unsupported(key);
    }
  }

  private static int count(Config model, String usual, String other) throws IOException {
    String key = model.entries().containsKey(other) ? other : usual;
    return model.count(key).orElseThrow(() -> model.unsupported(key));
  }

  int layers() {
    return layers;
  }

  int width() {
    return width;
  }

  /** The settings that the weights do not show, for a fingerprint. */
  String settings() {
    return layers + " " + heads + " " + Float.toHexString(epsilon) + " " + activation;
  }

  String linear(String x, String name) throws IOException {
    String bias = graph.has(name + ".bias") ? graph.weight(name + ".bias") : "";
    return graph.node("Gemm", Map.of("transB", 1), x, graph.weight(name + ".weight"), bias);
  }

  /** The first BERT models call the two weights gamma and beta. */
  String normalise(String x, String name) throws IOException {
    boolean isOld = graph.has(name + ".gamma");
    return graph.node(
        "LayerNormalization",
        Map.of("epsilon", epsilon),
        x,
        graph.weight(name + (isOld ? ".gamma" : ".weight")),
        graph.weight(name + (isOld ? ".beta" : ".bias")));
  }

  /** softmax(Q K' / sqrt(d) + bias) V for each head, side by side. */
  String attend(String queries, String keys, String values, Optional<String> bias) {
    int size = width / heads;
    String products =
        graph.node(
            "MatMul",
            graph.transpose(graph.reshape(queries, -1, heads, size), 1, 0, 2),
            graph.transpose(graph.reshape(keys, -1, heads, size), 1, 2, 0));
    String scores = graph.node("Mul", products, graph.scalar(1 / Math.sqrt(size)));
    String shares = graph.node("Softmax", bias.map(b -> add(scores, b)).orElse(scores));
    String mixed =
        graph.node(
            "MatMul", shares, graph.transpose(graph.reshape(values, -1, heads, size), 1, 0, 2));
    return graph.reshape(graph.transpose(mixed, 1, 0, 2), -1, width);
  }

  String feedForward(String x, String up, String down) throws IOException {
    String wide = linear(x, up);
    return linear(
        switch (activation) {
          case "relu" -> graph.node("Relu", wide);
          case "gelu" -> graph.node("Gelu", wide);
          default -> graph.node("Gelu", Map.of("approximate", "tanh"), wide);
        },
        down);
  }

  String add(String x, String y) {
    return graph.node("Add", x, y);
  }
}
