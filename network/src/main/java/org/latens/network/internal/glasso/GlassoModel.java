package org.latens.network.internal.glasso;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.Memory;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.kernel.Gram;
import org.latens.core.internal.math.Cholesky;
import org.latens.network.internal.Link;
import org.latens.network.internal.data.Design;
import org.latens.network.internal.selection.Fit;
import org.latens.network.internal.selection.Pairs;
import org.latens.network.internal.selection.PenalisedModel;
import org.latens.network.internal.selection.RefitEbic;
import org.latens.network.internal.selection.ZeroPenalty;

/** The graphical lasso on the correlations of a design's columns, with a free diagonal. */
final class GlassoModel implements PenalisedModel<Precision> {
  private static final double EBIC_GAMMA = 0.5;

  /** The correlations, a part's copy of them and its W before and after a merge, and a factor. */
  private static final int DENSE_MATRICES = 5;

  private final Design design;
  private final int threads;

  GlassoModel(Design design, int threads) {
    this.design = design;
    this.threads = threads;
    Memory.require(
        "the graphical lasso on " + design.columns() + " columns",
        8.0 * DENSE_MATRICES * design.columns() * design.columns());
  }

  @Override
  public Design design() {
    return design;
  }

  @Override
  public double largestPenalty() {
    return GraphicalLasso.largestPenalty(design.correlations());
  }

  @Override
  public List<Precision> path(double[] penalties, @Nullable Precision start, Effort effort) {
    GraphicalLasso solver =
        new GraphicalLasso(design.correlations(), GraphicalLasso.Diagonal.FREE, start, threads);
    List<Precision> fits = new ArrayList<>();
    for (double penalty : penalties) {
      fits.add(
          penalty == 0
              ? inverse()
              : solver.solve(penalty, effort.tolerance(penalty), effort != Effort.GRAPH));
    }
    return fits;
  }

  private Precision inverse() {
    Cholesky factor = ZeroPenalty.requireFullRank(design);
    List<Neighbourhood> columns = new ArrayList<>();
    for (double[] column : factor.inverse()) {
      int own = columns.size();
      int[] others =
          IntStream.range(0, column.length).filter(k -> k != own && column[k] != 0).toArray();
      double[] slopes = Arrays.stream(others).mapToDouble(k -> -column[k] / column[own]).toArray();
      columns.add(new Neighbourhood(others, slopes, 1 / column[own]));
    }
    return new Precision(0, columns, new Fit.Gap(0, 0), -factor.logDeterminant());
  }

  @Override
  public int nodeOf(Fit.Gap gap) {
    return design.nodeOf(gap.position());
  }

  /** Partial correlations; for a categorical node, the root of the sum of their squares. */
  @Override
  public List<Link> links(Precision fit) {
    List<Link> links = new ArrayList<>();
    Map<Long, Double> squares = new TreeMap<>();
    fit.forEachEntry(
        (row, column, value) -> {
          int a = design.nodeOf(row);
          int b = design.nodeOf(column);
          double partial = -value / Math.sqrt(fit.diagonal(row) * fit.diagonal(column));
          if (design.nodes().get(a).width() == 1 && design.nodes().get(b).width() == 1) {
            links.add(Link.of(a, b, partial));
          } else if (a != b) {
            squares.merge(Pairs.code(a, b), partial * partial, Double::sum);
          }
        });
    squares.forEach(
        (pair, sum) -> links.add(Link.of(Pairs.first(pair), Pairs.second(pair), Math.sqrt(sum))));
    return links;
  }

  @Override
  public double ebic(Precision fit) {
    RefitEbic ebic = new RefitEbic(design);
    double[][] correlations = design.correlations();
    double samples = design.effectiveSamples();
    List<Double> deviances =
        Parallel.map(
            threads,
            correlations.length,
            j ->
                RefitEbic.normalDeviance(
                    correlations, correlations[j], fit.column(j).others, samples));
    for (int j = 0; j < correlations.length; j++) {
      int neighbours = fit.column(j).others.length;
      ebic.add(deviances.get(j), neighbours, neighbours, 1);
    }
    return ebic.total(0);
  }

  /** The EBIC that is reported is Foygel and Drton's (2010), of the penalised estimate. */
  @Override
  public Map<String, Double> figures(Precision fit) {
    int[] entries = {0};
    fit.forEachEntry((row, column, value) -> entries[0]++);
    double cost = Math.log(design.effectiveSamples()) + 4 * EBIC_GAMMA * Math.log(design.columns());
    double logLikelihood = design.effectiveSamples() / 2 * fit.fitTo(design.correlations());
    return new TreeMap<>(
        Map.of("ebic", -2 * logLikelihood + entries[0] * cost, "log_likelihood", logLikelihood));
  }

  @Override
  public GlassoModel onRows(int[] rows) {
    return new GlassoModel(design.selectRows(rows), threads);
  }

  @Override
  public Fold<Precision> split(int[] trainingRows, int[] heldOutRows) {
    double[][] heldOut = new double[design.columns()][];
    Arrays.setAll(
        heldOut, j -> Arrays.stream(heldOutRows).mapToDouble(i -> design.column(j)[i]).toArray());
    double[][] products = Gram.of(heldOut, 1.0 / heldOutRows.length, threads);
    return new Fold<>(
        onRows(trainingRows), Effort.SCORED, fit -> -fit.fitTo(products) / 2 / heldOut.length);
  }
}
