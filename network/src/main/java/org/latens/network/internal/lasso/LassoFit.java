package org.latens.network.internal.lasso;

import java.util.List;
import org.latens.network.internal.selection.Fit;

/** Every node's regression at one penalty. */
public record LassoFit(double penalty, List<NodeFit> nodes) implements Fit {
  @Override
  public Gap gap() {
    int worst = 0;
    for (int node = 1; node < nodes.size(); node++) {
      worst = nodes.get(node).gap > nodes.get(worst).gap ? node : worst;
    }
    return new Gap(nodes.get(worst).gap, worst);
  }
}
