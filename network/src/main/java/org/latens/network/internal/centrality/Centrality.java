package org.latens.network.internal.centrality;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.latens.network.Family;
import org.latens.network.internal.Link;
import org.latens.network.internal.community.Cover;
import org.latens.network.internal.data.Design;

/** The sums of a node's weights, over all its pairs, listed or not. */
public enum Centrality {
  STRENGTH,
  BRIDGE_STRENGTH,
  EXPECTED_INFLUENCE;

  public static <T> EnumMap<Centrality, T> each(Function<Centrality, T> value) {
    EnumMap<Centrality, T> values = new EnumMap<>(Centrality.class);
    for (Centrality centrality : values()) {
      values.put(centrality, value.apply(centrality));
    }
    return values;
  }

  /** Each node's value. Bridges are those between the main communities of {@code cover}. */
  public double[] of(List<Link> links, Design design, Cover cover) {
    double[] sums = new double[design.nodes().size()];
    for (Link link : links) {
      boolean signed =
          design.nodes().get(link.from()).family() != Family.CATEGORICAL
              && design.nodes().get(link.to()).family() != Family.CATEGORICAL;
      int from = cover.main(link.from());
      int to = cover.main(link.to());
      sums[link.from()] += part(link.weight(), signed, to >= 0 && to != from);
      sums[link.to()] += part(link.weight(), signed, from >= 0 && to != from);
    }
    return sums;
  }

  private double part(double weight, boolean signed, boolean bridges) {
    return switch (this) {
      case STRENGTH -> Math.abs(weight);
      case BRIDGE_STRENGTH -> bridges ? Math.abs(weight) : 0;
      case EXPECTED_INFLUENCE -> signed ? weight : 0;
    };
  }

  /** The name of its column in the files. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
