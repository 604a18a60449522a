package org.latens.labels.internal.model;

import org.latens.core.internal.Arguments;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Blocks;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.store.Part;

/** Scores link(x W + b), where W is features by labels. */
public record LinearScorer(FloatBlock weights, FloatBlock bias, Link link)
    implements FormulaScorer {
  public static final String KIND = "linear";

  public LinearScorer {
    Arguments.sameCount("biases", bias.columns(), weights.columns());
  }

  /** Keeps the arrays, which must not change afterwards. */
  public static LinearScorer of(FloatBlock weights, float[] bias, Link link) {
    return new LinearScorer(weights, FloatBlock.of(bias, 1, bias.length), link);
  }

  static LinearScorer read(Part part) {
    part.require(KIND, 1);
    return of(part.block("weights"), part.floats("bias"), Link.valueOf(part.text("link")));
  }

  @Override
  public int labels() {
    return weights.columns();
  }

  /** x W + b. */
  public FloatBlock margins(Rows rows, int threads) {
    FloatBlock margins = Blocks.repeat(bias.data(), rows.count());
    rows.multiplyAdd(weights, margins, threads);
    return margins;
  }

  @Override
  public <R, T> T formula(Algebra<R, T> algebra, R rows) {
    return algebra.link(algebra.project(rows, weights, bias), link);
  }

  @Override
  public Part toPart() {
    return Part.of(KIND, 1)
        .with("weights", weights)
        .with("bias", bias.data())
        .with("link", link.name());
  }
}
