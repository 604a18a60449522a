package org.latens.encoder.internal;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** DINOv2 and ViT, which normalise before each block. Only the class token comes out. */
final class VisionGraph implements Architecture {
  private static final String PATCHES = "embeddings.patch_embeddings.projection";
  private static final String POSITIONS = "embeddings.position_embeddings";

  private final boolean isDino;
  private final Graph graph;
  private final Blocks blocks;
  private final int width;
  private final int height;

  VisionGraph(Config model, Safetensors weights, int width, int height) throws IOException {
    String type = Architecture.type(model, Set.of("dinov2", "vit"));
    model.expect("use_swiglu_ffn", false);
    isDino = type.equals("dinov2");
    graph = new Graph(weights, type + ".");
    blocks = new Blocks(graph, model);
    this.width = width;
    this.height = height;
  }

  @Override
  public String settings() {
    return blocks.settings();
  }

  @Override
  public byte[] toOnnx() throws IOException {
    String x = tokens(graph.input("pixel_values", DataType.FLOAT, 1, 3, height, width));
    for (int layer = 0; layer < blocks.layers(); layer++) {
      String at = "encoder.layer." + layer + ".";
      String all = blocks.normalise(x, at + (isDino ? "norm1" : "layernorm_before"));
      String asking = all;
      // In the last layer the patches are only looked at, which saves five sixths of its work.
      if (layer == blocks.layers() - 1) {
        x = graph.rows(x, 0, 1);
        asking = graph.rows(all, 0, 1);
      }
      String attended =
          blocks.attend(
              blocks.linear(asking, at + "attention.attention.query"),
              blocks.linear(all, at + "attention.attention.key"),
              blocks.linear(all, at + "attention.attention.value"),
              Optional.empty());
      x = addScaled(x, blocks.linear(attended, at + "attention.output.dense"), at + "layer_scale1");
      String fed =
          blocks.feedForward(
              blocks.normalise(x, at + (isDino ? "norm2" : "layernorm_after")),
              at + (isDino ? "mlp.fc1" : "intermediate.dense"),
              at + (isDino ? "mlp.fc2" : "output.dense"));
      x = addScaled(x, fed, at + "layer_scale2");
    }
    return graph.finish(blocks.normalise(x, "layernorm"));
  }

  private String addScaled(String x, String change, String scale) throws IOException {
    return blocks.add(
        x, isDino ? graph.node("Mul", change, graph.weight(scale + ".lambda1")) : change);
  }

  /** The class token and the patches, with positions interpolated from the grid of training. */
  private String tokens(String pixels) throws IOException {
    long[] kernel = graph.shape(PATCHES + ".weight");
    long patch = kernel[kernel.length - 1];
    String patches =
        graph.node(
            "Conv",
            Map.of("strides", new long[] {patch, patch}),
            pixels,
            graph.weight(PATCHES + ".weight"),
            graph.weight(PATCHES + ".bias"));
    long[] table = graph.shape(POSITIONS);
    long count = table[table.length / 2];
    long side = Math.round(Math.sqrt(count - 1.0));
    String positions = graph.reshape(graph.weight(POSITIONS), count, blocks.width());
    String grid =
        graph.node(
            "Resize",
            Map.of("mode", "cubic"),
            graph.reshape(
                graph.transpose(graph.rows(positions, 1, count), 1, 0), 1, -1, side, side),
            "",
            "",
            graph.integers(1, blocks.width(), height / patch, width / patch));
    return graph.node(
        "Concat",
        Map.of("axis", 0),
        blocks.add(
            graph.reshape(graph.weight("embeddings.cls_token"), 1, -1),
            graph.rows(positions, 0, 1)),
        graph.transpose(graph.reshape(blocks.add(patches, grid), blocks.width(), -1), 1, 0));
  }
}
