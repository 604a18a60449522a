package org.latens.export;

import java.util.List;
import org.latens.core.InputException;
import org.latens.labels.internal.model.Link;
import org.latens.labels.internal.store.Part;

/** Scorers as ONNX operators. It reads their saved parts, whose meaning is fixed by a version. */
final class OnnxScorers {
  /** The least exponent of a kernel's similarity. */
  private static final double KERNEL_FLOOR = -20;

  private final OnnxGraph graph;
  private final String method;

  OnnxScorers(OnnxGraph graph, String method) {
    this.graph = graph;
    this.method = method;
  }

  String score(Part scorer, String rows) {
    if (scorer.version() != 1) {
      throw noForm(scorer);
    }
    return switch (scorer.kind()) {
      case "scaled" ->
          score(scorer.part("inner"), new OnnxFeatures(graph).scale(scorer.part("scaler"), rows));
      case "linear" -> linear(scorer, rows);
      case "relu-network" -> network(scorer.parts("layers"), rows);
      case "mean" -> mean(scorer, rows);
      case "kernel" -> kernel(scorer, rows);
      case "blended" ->
          new OnnxBlend(graph, scorer.part("blend"))
              .probabilities(scorer.parts("members").stream().map(m -> score(m, rows)).toList());
      default -> throw noForm(scorer);
    };
  }

  private String linear(Part layer, String rows) {
    String margins = margins(layer, rows);
    return switch (Link.valueOf(layer.text("link"))) {
      case LOGISTIC -> graph.op("Sigmoid", margins);
      case SOFT_CLIP -> softClip(margins);
    };
  }

  private String margins(Part layer, String rows) {
    return graph.op(
        "Gemm", rows, graph.matrix(layer.block("weights")), graph.vector(layer.floats("bias")));
  }

  private String network(List<Part> layers, String rows) {
    String values = rows;
    for (Part layer : layers.subList(0, layers.size() - 1)) {
      values = graph.op("Relu", margins(layer, values));
    }
    return linear(layers.get(layers.size() - 1), values);
  }

  private String mean(Part mean, String rows) {
    List<Part> members = mean.parts("members");
    String[] terms = new String[members.size()];
    for (int member = 0; member < terms.length; member++) {
      String weight = graph.scalar(mean.doubles("weights")[member]);
      terms[member] = graph.op("Mul", score(members.get(member), rows), weight);
    }
    return graph.op("Sum", terms);
  }

  /** |x - z|^2 = |x|^2 + |z|^2 - 2 x.z for each landmark z. */
  private String kernel(Part kernel, String rows) {
    String landmarks =
        kernel.has("landmarks") ? graph.matrix(kernel.block("landmarks")) : sparseLandmarks(kernel);
    String products = graph.opWith("Gemm", "transB", 1, rows, landmarks);
    String lengths =
        graph.op(
            "Add",
            graph.squaredLengths(rows),
            graph.op("Transpose", graph.squaredLengths(landmarks)));
    String distances =
        graph.op("Abs", graph.op("Sub", lengths, graph.op("Add", products, products)));
    String exponents = graph.op("Mul", distances, graph.scalar(-kernel.number("sharpness")));
    String near = graph.op("Exp", graph.op("Max", exponents, graph.scalar(KERNEL_FLOOR)));
    return softClip(
        graph.op(
            "Gemm",
            near,
            graph.matrix(kernel.block("weights")),
            graph.matrix(kernel.block("bias"))));
  }

  /** The file keeps only the non-zero values, and the runtime spreads them out when it loads. */
  private String sparseLandmarks(Part kernel) {
    long features = kernel.integer("features");
    int[] ends = kernel.ints("row_ends");
    int[] indices = kernel.ints("indices");
    if (Float.BYTES * features * ends.length > OnnxGraph.MOST_BYTES) {
      throw new InputException(
          "this model's kernel member cannot be exported: its %d rows of %d features would take"
                  .formatted(ends.length, features)
              + " over 2 GB in ONNX; predict with Latens itself, or train with `method` pard or ridge");
    }
    long[] places = new long[indices.length];
    for (int row = 0, entry = 0; row < ends.length; row++) {
      for (; entry < ends[row]; entry++) {
        places[entry] = row * features + indices[entry];
      }
    }
    String zeros = graph.op("ConstantOfShape", graph.integers(features * ends.length));
    String flat =
        graph.op(
            "ScatterElements",
            zeros,
            graph.integers(places),
            graph.vector(kernel.floats("values")));
    return graph.op("Reshape", flat, graph.integers(ends.length, features));
  }

  private String softClip(String margins) {
    String one = graph.scalar(1);
    String rest = graph.op("Sub", one, margins);
    String edge = graph.scalar(Link.EDGE);
    String high = graph.op("Sub", one, hyperbola(rest));
    String notLow = graph.op("Where", graph.op("Less", rest, edge), high, margins);
    return graph.op("Where", graph.op("Less", margins, edge), hyperbola(margins), notLow);
  }

  private String hyperbola(String x) {
    String distance = graph.op("Sub", graph.scalar(2 * Link.EDGE), x);
    return graph.op("Div", graph.scalar(Link.EDGE * Link.EDGE), distance);
  }

  private InputException noForm(Part scorer) {
    return new InputException(
        "a %s model cannot be exported: its part \"%s\" has no ONNX form; predict with Latens itself,"
                .formatted(method, scorer.kind())
            + " or train with `method` auto, pard or ridge");
  }
}
