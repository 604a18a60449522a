package org.latens.export;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.util.ArrayList;
import java.util.List;
import org.latens.labels.internal.store.Part;

/** A model's encoder and scalers as ONNX operators. */
final class OnnxFeatures {
  private final OnnxGraph graph;

  OnnxFeatures(OnnxGraph graph) {
    this.graph = graph;
  }

  /** Declares the inputs, and gives the encoded rows. */
  String encode(Part encoder) {
    encoder.require("encoder", 1);
    List<String> pieces = new ArrayList<>();
    addNumbers(encoder.part("numeric"), pieces);
    List<Part> categories = encoder.parts("categories");
    if (!categories.isEmpty()) {
      String input = graph.input("categories", DataType.STRING, categories.size());
      for (int column = 0; column < categories.size(); column++) {
        List<String> levels = categories.get(column).texts("levels");
        if (!levels.isEmpty()) {
          pieces.add(graph.oneHot(input, column, levels));
        }
      }
    }
    return graph.opWith("Concat", "axis", 1, pieces.toArray(String[]::new));
  }

  String scale(Part scaler, String rows) {
    scaler.require("scaler", 1);
    String raised = graph.op("Max", rows, graph.vector(scaler.floats("low")));
    String clipped = graph.op("Min", raised, graph.vector(scaler.floats("high")));
    String shifted = graph.op("Sub", clipped, graph.vector(scaler.floats("shift")));
    String scaled = graph.op("Mul", shifted, graph.vector(scaler.floats("factor")));
    return scaler.integer("unit_length") == 0 ? scaled : unitLength(signedLog(scaled));
  }

  private void addNumbers(Part numeric, List<String> pieces) {
    float[] fill = numeric.floats("fill");
    if (fill.length == 0) {
      return;
    }
    int width = numeric.has("names") ? numeric.texts("names").size() : numeric.integer("count");
    String all = graph.input("features", DataType.FLOAT, width);
    String input = numeric.has("used") ? graph.columns(all, numeric.ints("used")) : all;
    String missing = graph.op("IsNaN", input);
    pieces.add(graph.op("Where", missing, graph.vector(fill), input));
    if (numeric.ints("marked").length > 0) {
      String marks = graph.opWith("Cast", "to", DataType.FLOAT_VALUE, missing);
      pieces.add(graph.columns(marks, numeric.ints("marked")));
    }
  }

  /** sign(x) log(1 + |x|) = asinh((x + x / (1 + |x|)) / 2), which keeps the digits of a small x. */
  private String signedLog(String x) {
    String squashed = graph.op("Div", x, graph.op("Add", graph.op("Abs", x), graph.scalar(1)));
    return graph.op("Asinh", graph.op("Mul", graph.op("Add", x, squashed), graph.scalar(0.5)));
  }

  private String unitLength(String rows) {
    String squares = graph.op("Max", graph.squaredLengths(rows), graph.scalar(Float.MIN_NORMAL));
    return graph.op("Div", rows, graph.op("Sqrt", squares));
  }
}
