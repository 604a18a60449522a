package org.latens.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.latens.labels.internal.data.Odds;
import org.latens.labels.internal.model.Blend;
import org.latens.labels.internal.store.Part;

/** A {@link Blend}, which has the formula, as ONNX operators. */
final class OnnxBlend {
  private final OnnxGraph graph;
  private final Part blend;
  private final double[] baseRates;

  OnnxBlend(OnnxGraph graph, Part blend) {
    blend.require("blend", 1);
    this.graph = graph;
    this.blend = blend;
    this.baseRates = blend.doubles("base_rates");
  }

  String probabilities(List<String> scores) {
    int members = scores.size();
    double[] slopes = blend.doubles("slopes");
    String base = graph.vector(baseRates);
    List<String> terms = new ArrayList<>(List.of(graph.vector(blend.doubles("bias"))));
    String[] shares = new String[members];
    for (int member = 0; member < members; member++) {
      String centre = graph.matrix(blend.block("centres").rowRange(member, 1));
      String centred = graph.op("Sub", scores.get(member), centre);
      String estimate = graph.op("Add", base, times(centred, blend.doubles("gains")[member]));
      terms.add(times(softLogit(estimate), slopes[member]));
      shares[member] = times(centred, blend.doubles("shares")[member]);
    }
    String stacked = graph.op("Add", base, stack(graph.op("Sum", shares)));
    terms.add(times(softLogit(stacked), slopes[members]));
    terms.add(times(stacked, slopes[members + 1]));
    return graph.op("Sigmoid", graph.op("Sum", terms.toArray(String[]::new)));
  }

  private String stack(String mixture) {
    int[] inputs = blend.ints("inputs");
    if (inputs.length == 0) {
      return mixture;
    }
    String some = graph.columns(mixture, inputs);
    return graph.op("Gemm", some, graph.matrix(blend.block("stack")), mixture);
  }

  private String softLogit(String estimate) {
    String rest = graph.op("Sub", graph.scalar(1), estimate);
    double[] restRates = Arrays.stream(baseRates).map(rate -> 1 - rate).toArray();
    return graph.op("Sub", logRamp(estimate, baseRates), logRamp(rest, restRates));
  }

  /** log ramp(x, w) = log w + asinh(x / 2w), which loses no digits where x is negative. */
  private String logRamp(String x, double[] rates) {
    double[] widths = Arrays.stream(rates).map(rate -> Odds.SOFTNESS * rate).toArray();
    String ratio =
        graph.op("Div", x, graph.vector(Arrays.stream(widths).map(w -> 2 * w).toArray()));
    String logs = graph.vector(Arrays.stream(widths).map(StrictMath::log).toArray());
    return graph.op("Add", graph.op("Asinh", ratio), logs);
  }

  private String times(String value, double factor) {
    return graph.op("Mul", value, graph.scalar(factor));
  }
}
