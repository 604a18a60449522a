package org.latens.labels.internal.model;

import java.util.List;
import org.latens.labels.internal.store.Part;

/** Linear layers with a ReLU between each two. Only the last layer's link is applied. */
public record NetworkScorer(List<LinearScorer> layers) implements FormulaScorer {
  public static final String KIND = "relu-network";

  public NetworkScorer {
    layers = List.copyOf(layers);
  }

  public static NetworkScorer read(Part part) {
    part.require(KIND, 1);
    return new NetworkScorer(
        part.parts("layers").stream().map(Scorers::read).map(LinearScorer.class::cast).toList());
  }

  public LinearScorer last() {
    return layers.get(layers.size() - 1);
  }

  @Override
  public int labels() {
    return last().labels();
  }

  @Override
  public <R, T> T formula(Algebra<R, T> algebra, R rows) {
    T values = algebra.project(rows, layers.get(0).weights(), layers.get(0).bias());
    for (LinearScorer layer : layers.subList(1, layers.size())) {
      values = algebra.affine(algebra.rectify(values), layer.weights(), layer.bias());
    }
    return algebra.link(values, last().link());
  }

  @Override
  public Part toPart() {
    return Part.of(KIND, 1).withParts("layers", layers.stream().map(Scorer::toPart).toList());
  }
}
