package org.latens.network.internal.data;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.latens.core.Column;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.network.Family;
import org.latens.network.internal.Settings;

/**
 * A table's variables on linear scales, with nothing taken out or filled in.
 *
 * @param nodes in the order of their names, without the categorical ones
 * @param columns one for each node, with NaN where a cell is missing
 * @param categorical the variables that have no such scale
 */
public record Scores(
    List<Node> nodes, List<double[]> columns, List<double[]> covariates, List<String> categorical) {

  public static Scores of(Table table, Settings settings, Run run) {
    List<Column> sorted =
        Designs.nodeNames(table.names(), settings).stream()
            .map(table::column)
            .sorted(Comparator.comparing(Column::name))
            .toList();
    Variables variables = new Variables(table, sorted, settings, run);
    List<Typed> linear =
        variables.typed.stream().filter(v -> !isCategorical(v)).map(Typed::linear).toList();
    List<double[]> covariates = Designs.covariates(table, settings);
    covariates.addAll(variables.coarseness);
    return new Scores(
        linear.stream().map(variable -> variable.node).toList(),
        linear.stream().map(v -> Vectors.standardised(scores(v, variables.depths))).toList(),
        covariates,
        variables.typed.stream().filter(Scores::isCategorical).map(v -> v.node.name()).toList());
  }

  private static boolean isCategorical(Typed variable) {
    return variable.node.family() == Family.CATEGORICAL;
  }

  private static double[] scores(Typed variable, List<Depths> depths) {
    if (variable.node.family() != Family.RANK) {
      return variable.values;
    }
    return variable.counts && !depths.isEmpty()
        ? Ranks.censoredScores(variable.values, depths.get(variable.depths).logs)
        : Ranks.normalScores(variable.values);
  }

  /**
   * Draws the missing cells of centred columns given the rest of their rows, or with few rows sets
   * them to 0.
   */
  public static void fill(double[][] columns, Run run) {
    if (Arrays.stream(columns).allMatch(column -> Vectors.missing(column) == 0)) {
      return;
    }
    double[] scales = new double[columns.length];
    for (int j = 0; j < columns.length; j++) {
      double scale = Math.sqrt(Vectors.mean(Arrays.stream(columns[j]).map(x -> x * x).toArray()));
      scales[j] = scale > 0 ? scale : 0;
      columns[j] = Arrays.stream(columns[j]).map(x -> scale > 0 ? x / scale : 0).toArray();
    }
    if (MissingData.Rule.choose(columns.length, columns[0].length) == MissingData.Rule.LIKELIHOOD) {
      MissingData.estimateAndFill(columns, run.seed(), run.threads());
    }
    Arrays.setAll(
        columns,
        j -> Arrays.stream(Vectors.zeroFilled(columns[j])).map(x -> x * scales[j]).toArray());
  }
}
