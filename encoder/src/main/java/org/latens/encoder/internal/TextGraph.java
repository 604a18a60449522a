package org.latens.encoder.internal;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/** BERT and its kin, which normalise after each residual sum. */
final class TextGraph implements Architecture {
  private static final String BERT =
      "encoder.layer. attention.self.query attention.self.key attention.self.value"
          + " attention.output.dense attention.output.LayerNorm intermediate.dense output.dense"
          + " output.LayerNorm";

  /** What each type calls its layers, and their parts in the order of use. */
  private static final Map<String, String> NAMES =
      Map.of(
          "bert", BERT,
          "roberta", BERT,
          "xlm-roberta", BERT,
          "camembert", BERT,
          "distilbert",
              "transformer.layer. attention.q_lin attention.k_lin attention.v_lin"
                  + " attention.out_lin sa_layer_norm ffn.lin1 ffn.lin2 output_layer_norm",
          "mpnet",
              "encoder.layer. attention.attn.q attention.attn.k attention.attn.v attention.attn.o"
                  + " attention.LayerNorm intermediate.dense output.dense output.LayerNorm");

  private static final String POSITIONS = "embeddings.position_embeddings.weight";
  private static final String TYPES = "embeddings.token_type_embeddings.weight";

  private final String type;
  private final List<String> names;
  private final Graph graph;
  private final Blocks blocks;
  private final long firstPosition;

  TextGraph(Config model, Safetensors weights) throws IOException {
    type = Architecture.type(model, NAMES.keySet());
    model.expect("position_embedding_type", "absolute");
    model.expect("is_decoder", false);
    names = List.of(NAMES.getOrDefault(type, BERT).split(" ", -1));
    boolean countsFromZero = type.equals("bert") || type.equals("distilbert");
    graph = new Graph(weights, (countsFromZero || type.equals("mpnet") ? type : "roberta") + ".");
    blocks = new Blocks(graph, model);
    firstPosition =
        countsFromZero ? 0 : model.find("pad_token_id", Number.class).orElse(1).longValue() + 1;
  }

  @Override
  public String settings() {
    return blocks.settings() + " " + firstPosition;
  }

  @Override
  public byte[] toOnnx() throws IOException {
    String tokens = graph.reshape(graph.input("input_ids", DataType.INT64, 1, -1), -1);
    String places = graph.reshape(graph.input("position_ids", DataType.INT64, 1, -1), -1);
    String x = graph.node("Gather", graph.weight("embeddings.word_embeddings.weight"), tokens);
    if (graph.has(TYPES)) {
      x = blocks.add(x, graph.rows(graph.weight(TYPES), 0, 1));
    }
    String positions = blocks.add(places, graph.integers(firstPosition));
    x = blocks.add(x, graph.node("Gather", graph.weight(POSITIONS), positions));
    x = blocks.normalise(x, "embeddings.LayerNorm");
    Optional<String> bias =
        type.equals("mpnet") ? Optional.of(relativeBias(places)) : Optional.empty();
    for (int layer = 0; layer < blocks.layers(); layer++) {
      String at = names.get(0) + layer + ".";
      String attended =
          blocks.attend(
              blocks.linear(x, at + names.get(1)),
              blocks.linear(x, at + names.get(2)),
              blocks.linear(x, at + names.get(3)),
              bias);
      x = blocks.add(x, blocks.linear(attended, at + names.get(4)));
      x = blocks.normalise(x, at + names.get(5));
      x = blocks.add(x, blocks.feedForward(x, at + names.get(6), at + names.get(7)));
      x = blocks.normalise(x, at + names.get(8));
    }
    return graph.finish(x);
  }

  /** MPNet adds to each head's scores a weight for how far the key lies after the query. */
  private String relativeBias(String places) throws IOException {
    long most = graph.shape(POSITIONS)[0];
    String buckets =
        graph.integers(LongStream.rangeClosed(-most, most).map(TextGraph::bucket).toArray());
    String distances =
        graph.node("Sub", blocks.add(places, graph.integers(most)), graph.reshape(places, -1, 1));
    String table = graph.weight("encoder.relative_attention_bias.weight");
    return graph.transpose(
        graph.node("Gather", table, graph.node("Gather", buckets, distances)), 2, 0, 1);
  }

  /** 16 on each side: a distance n below 8 has its own, any other 8 + floor(2 log2(n / 8)). */
  private static long bucket(long distance) {
    long n = Math.abs(distance);
    int log2OfSquare = 63 - Long.numberOfLeadingZeros(n * n);
    return (distance > 0 ? 16 : 0) + (n < 8 ? n : Math.min(15, 2 + log2OfSquare));
  }
}
