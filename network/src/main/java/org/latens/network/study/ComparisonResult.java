package org.latens.network.study;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.latens.core.InputException;

/**
 * The scores of a comparison: one trial for each design, number of rows, method and seed. Designs
 * and methods are named, and listed in the order in which they were run. Immutable.
 */
public final class ComparisonResult {
  /** The baseline that finds no edge and puts all variables in one group. */
  public static final String EMPTY_GRAPH = "empty-graph";

  /** The baseline that finds no edge and puts each variable in one of K communities at random. */
  public static final String RANDOM_LABELS = "random-labels";

  /** What is measured in a trial. */
  public enum Measure {
    WRONG_PAIRS("wrong pairs"),
    EDGE_PRECISION("edge precision"),
    EDGE_RECALL("edge recall"),
    EDGE_F1("edge F1"),
    RAND("Rand index"),
    ADJUSTED_RAND("adjusted Rand index"),
    NMI("NMI");

    private final String title;

    Measure(String title) {
      this.title = title;
    }

    /** The name for a table or an axis. */
    public String title() {
      return title;
    }

    public boolean higherIsBetter() {
      return this != WRONG_PAIRS;
    }
  }

  /** One method on one simulated table. */
  public static final class Trial {
    private final String design;
    private final int rows;
    private final String method;
    private final int replicate;
    private final Map<Measure, Double> values;

    Trial(String design, int rows, String method, int replicate, Map<Measure, Double> values) {
      this.design = design;
      this.rows = rows;
      this.method = method;
      this.replicate = replicate;
      this.values = values;
    }

    /** Scores what a method found, so that any method's results can be tabulated. */
    public static Trial of(
        String design,
        int rows,
        String method,
        int replicate,
        EdgeScores edges,
        CommunityScores communities) {
      Map<Measure, Double> values = new EnumMap<>(Measure.class);
      for (Measure measure : Measure.values()) {
        double value =
            switch (measure) {
              case WRONG_PAIRS -> edges.wrongPairs();
              case EDGE_PRECISION -> edges.precision();
              case EDGE_RECALL -> edges.recall();
              case EDGE_F1 -> edges.f1();
              case RAND -> communities.rand();
              case ADJUSTED_RAND -> communities.adjustedRand();
              case NMI -> communities.nmi();
            };
        values.put(measure, value);
      }
      return new Trial(design, rows, method, replicate, values);
    }

    public String design() {
      return design;
    }

    public int rows() {
      return rows;
    }

    public String method() {
      return method;
    }

    /** Which of the study's seeds this is, from 1. */
    public int replicate() {
      return replicate;
    }

    public double value(Measure measure) {
      return Objects.requireNonNull(values.get(measure));
    }
  }

  private final List<Trial> trials;

  private ComparisonResult(List<Trial> trials) {
    this.trials = trials;
  }

  public static ComparisonResult of(List<Trial> trials) {
    return new ComparisonResult(List.copyOf(trials));
  }

  public List<Trial> trials() {
    return trials;
  }

  /** Such as "gaussian" and "poisson". */
  public List<String> designs() {
    return trials.stream().map(Trial::design).distinct().toList();
  }

  /** The methods that ran on a design, then the two baselines. */
  public List<String> methods(String design) {
    return trials.stream()
        .filter(trial -> trial.design.equals(design))
        .map(Trial::method)
        .distinct()
        .toList();
  }

  /** A design's numbers of rows, ascending. */
  public List<Integer> sizes(String design) {
    return trials.stream()
        .filter(trial -> trial.design.equals(design))
        .map(Trial::rows)
        .distinct()
        .sorted()
        .toList();
  }

  /** One value for each seed. */
  public double[] values(String design, int rows, String method, Measure measure) {
    double[] values =
        trials.stream()
            .filter(t -> t.design.equals(design) && t.rows == rows && t.method.equals(method))
            .mapToDouble(trial -> trial.value(measure))
            .toArray();
    if (values.length == 0) {
      throw new InputException(
          "the study has no trial of " + method + " on " + design + " with " + rows + " rows");
    }
    return values;
  }

  /** The mean over seeds. */
  public double mean(String design, int rows, String method, Measure measure) {
    return Arrays.stream(values(design, rows, method, measure)).average().orElseThrow();
  }

  /** The sample standard deviation over seeds; 0 if there is only one. */
  public double deviation(String design, int rows, String method, Measure measure) {
    double[] values = values(design, rows, method, measure);
    double mean = mean(design, rows, method, measure);
    double squares = Arrays.stream(values).map(value -> (value - mean) * (value - mean)).sum();
    return Math.sqrt(squares / Math.max(1, values.length - 1));
  }
}
