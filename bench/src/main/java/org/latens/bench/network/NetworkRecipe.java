package org.latens.bench.network;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.latens.bench.claims.Grid.Trait;
import org.latens.bench.claims.Trial;
import org.latens.core.Column;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.core.internal.Rng;
import org.latens.network.study.Pair;
import org.latens.network.study.SimulatedData;
import org.latens.network.study.Simulation;

/**
 * Generates a table from normal variables whose network has three communities. Traits change how
 * the variables are recorded, or add causes with edges of their own, and leave that network as it
 * is. Several types take the columns in turn.
 */
final class NetworkRecipe {
  static final List<Trait<NetworkRecipe>> TRAITS =
      List.of(
          type("continuous", Recording.CONTINUOUS),
          type("ordinal", Recording.ORDINAL),
          type("binary", Recording.BINARY),
          type("counts", Recording.COUNT),
          type("composition", Recording.PART),
          new Trait<>("categories", recipe -> recipe.categories = 4),
          new Trait<>("floors", NetworkRecipe::withFloors),
          new Trait<>("common cause", recipe -> recipe.hasBatch = true),
          new Trait<>("autocorrelation", recipe -> recipe.autocorrelation = 0.7),
          new Trait<>("missing values", recipe -> recipe.missing = 0.15),
          new Trait<>("few rows", "rows", recipe -> recipe.withRows(Trial.FEW_ROWS)),
          new Trait<>("many rows", "rows", recipe -> recipe.withRows(4000)));

  private static final int VARIABLES = 30;
  private static final double DEPTH = 5000;

  private final List<Recording> types = new ArrayList<>();
  private int rows = 600;
  private int categories;
  private boolean hasFloors;
  private boolean hasBatch;
  private double autocorrelation;
  private double missing;

  private static Trait<NetworkRecipe> type(String name, Recording type) {
    return new Trait<>(name, recipe -> recipe.withType(type));
  }

  NetworkRecipe withType(Recording type) {
    types.add(type);
    return this;
  }

  NetworkRecipe withRows(int count) {
    rows = count;
    return this;
  }

  NetworkRecipe withFloors() {
    hasFloors = true;
    return this;
  }

  boolean isContinuous() {
    return types.stream().allMatch(Recording.CONTINUOUS::equals);
  }

  /** The normal variables, before any trait. */
  SimulatedData latent(long seed) {
    return Simulation.defaults()
        .withRows(rows)
        .withVariables(VARIABLES)
        .withCommunities(3)
        .withDensityInside(0.3)
        .withStrength(1)
        .draw(Run.defaults().withSeed(seed).withThreads(1));
  }

  Planted draw(long seed) {
    SimulatedData truth = latent(seed);
    List<String> names = truth.table().names();
    double[][] values =
        truth.table().columns().stream().map(Reads::standardised).toArray(double[][]::new);
    for (double[] series : values) {
      for (int row = 1; row < rows; row++) {
        series[row] =
            autocorrelation * series[row - 1]
                + Math.sqrt(1 - autocorrelation * autocorrelation) * series[row];
      }
    }
    Causes causes = new Causes(truth, values, Rng.of(seed, "causes"));
    for (int category = 1; category <= categories; category++) {
      causes.add("kind" + category, 4, 2);
    }
    if (hasBatch) {
      causes.add("batch", 2, VARIABLES / 2);
    }
    record(values, seed);
    List<Column> columns = new ArrayList<>();
    IntStream.range(0, VARIABLES)
        .forEach(j -> columns.add(Column.numeric(names.get(j), values[j])));
    columns.addAll(causes.columns());
    List<Pair> edges = new ArrayList<>(truth.edges());
    edges.addAll(causes.edges());
    return new Planted(Table.of(columns), edges, pairsOf(causes.columns()), truth.communities());
  }

  /** Causes depend on each other given what they cause, by an amount that is often next to none. */
  private static Set<Pair> pairsOf(List<Column> causes) {
    Set<Pair> pairs = new HashSet<>();
    for (int a = 0; a < causes.size(); a++) {
      for (Column earlier : causes.subList(0, a)) {
        pairs.add(Pair.of(causes.get(a).name(), earlier.name()));
      }
    }
    return pairs;
  }

  private void record(double[][] values, long seed) {
    List<double[]> parts = new ArrayList<>();
    for (int j = 0; j < VARIABLES; j++) {
      Rng rng = Rng.of(seed, "recording", j);
      Recording type = types.isEmpty() ? Recording.CONTINUOUS : types.get(j % types.size());
      double shift = rng.nextGaussian();
      // Half the columns of each type move down by a deviation, and 40% of their rows meet a floor.
      boolean floored = hasFloors && j % 4 < 2;
      double[] column = values[j];
      Arrays.setAll(
          column, row -> type.of(floored ? Math.max(column[row] - 1, -1.25) : column[row], shift));
      if (type == Recording.PART) {
        parts.add(column);
      } else {
        Arrays.setAll(column, row -> rng.nextDouble() < missing ? Double.NaN : column[row]);
      }
    }
    toShares(parts, Rng.of(seed, "reads"));
  }

  /** Each row is sequenced and divided by its reads. A row that was not lacks all its parts. */
  private void toShares(List<double[]> parts, Rng rng) {
    for (int row = 0; row < rows; row++) {
      int at = row;
      double total = parts.stream().mapToDouble(part -> part[at]).sum();
      parts.forEach(part -> part[at] = Reads.poisson(DEPTH * part[at] / total, rng));
      double reads =
          rng.nextDouble() < missing ? Double.NaN : parts.stream().mapToDouble(p -> p[at]).sum();
      parts.forEach(part -> part[at] /= reads);
    }
  }
}
