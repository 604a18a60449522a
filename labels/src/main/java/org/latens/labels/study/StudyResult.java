package org.latens.labels.study;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.statistics.distribution.TDistribution;
import org.latens.core.InputException;
import org.latens.core.Notice;
import org.latens.core.internal.Names;

/** What a {@link Study} measured: for each case, method and metric, one value per fold. */
public final class StudyResult {
  private static final double LEVEL = 0.05;
  private static final List<Metric> HEADLINE =
      List.of(
          Metric.COVERAGE,
          Metric.ONE_ERROR,
          Metric.HAMMING_LOSS,
          Metric.RANKING_LOSS,
          Metric.AVERAGE_PRECISION,
          Metric.MICRO_F1,
          Metric.MACRO_F1,
          Metric.MACRO_AUC);

  /** How the reference method fared against another, by a paired t-test at the 0.05 level. */
  public enum Outcome {
    /** The reference is significantly better: the paper's filled circle. */
    WIN,
    /** No significant difference. */
    TIE,
    /** The reference is significantly worse: the paper's open circle. */
    LOSS,
    /** The method is the reference, or shares fewer than two folds with it. */
    UNTESTED
  }

  private final List<Case> cases;
  private final List<String> methods;
  private final String reference;
  private final int folds;
  private final Convention convention;
  private final Map<String, Object> settings;
  private final List<Notice> notices;

  StudyResult(
      List<Case> cases,
      List<String> methods,
      String reference,
      int folds,
      Convention convention,
      Map<String, Object> settings,
      List<Notice> notices) {
    this.cases = List.copyOf(cases);
    this.methods = List.copyOf(methods);
    this.reference = reference;
    this.folds = folds;
    this.convention = convention;
    this.settings = new LinkedHashMap<>(settings);
    this.notices = List.copyOf(notices);
  }

  /** The tables' rows: each data set at each of its noise levels. */
  public List<Case> cases() {
    return cases;
  }

  /** The tables' columns. */
  public List<String> methods() {
    return methods;
  }

  /** The metrics that deserve a table. {@link #cell} knows the others too. */
  public List<Metric> metrics() {
    return HEADLINE;
  }

  /** The method against which the others are tested. */
  public String reference() {
    return reference;
  }

  /** The number of folds into which rows were split. A {@link Cell} may have run fewer. */
  public int folds() {
    return folds;
  }

  public Convention convention() {
    return convention;
  }

  /** What a reader of the tables should know, such as which methods ran fewer folds. */
  public List<Notice> notices() {
    return notices;
  }

  public Cell cell(Case row, String method, Metric metric) {
    double[] values = values(row, method, metric);
    double[] against = method.equals(reference) ? new double[0] : values(row, reference, metric);
    double[] gains = new double[Math.min(values.length, against.length)];
    Arrays.setAll(gains, f -> (metric.higherIsBetter() ? 1 : -1) * (against[f] - values[f]));
    return new Cell(values, gains);
  }

  /** In how many cases the reference had this outcome against a method. */
  public int count(Outcome outcome, String method, Metric metric) {
    return (int) cases.stream().filter(c -> cell(c, method, metric).outcome() == outcome).count();
  }

  /**
   * Friedman's test over the cases, each on the folds that all methods ran. Empty unless two or
   * more methods have values in two or more cases.
   */
  public Optional<RankTest> rankTest(Metric metric) {
    List<double[]> table = new ArrayList<>();
    for (Case row : cases) {
      List<double[]> columns = methods.stream().map(m -> values(row, m, metric)).toList();
      int shared = columns.stream().mapToInt(values -> values.length).min().orElse(0);
      double[] means = columns.stream().mapToDouble(v -> mean(Arrays.copyOf(v, shared))).toArray();
      if (Arrays.stream(means).noneMatch(Double::isNaN)) {
        table.add(means);
      }
    }
    return methods.size() < 2 || table.size() < 2
        ? Optional.empty()
        : Optional.of(
            RankTest.of(methods, table.toArray(double[][]::new), metric.higherIsBetter()));
  }

  /** The study's settings and data sets, as nested maps and lists that suit JSON. */
  public Map<String, Object> summary() {
    Map<String, Object> summary = new LinkedHashMap<>(settings);
    summary.put("cases", cases.stream().map(Case::summary).toList());
    return Collections.unmodifiableMap(summary);
  }

  private double[] values(Case row, String method, Metric metric) {
    if (!cases.contains(row)) {
      throw new InputException("the case " + row.title() + " belongs to another study");
    }
    return row.scores.get(Names.require("method", method, methods)).stream()
        .mapToDouble(fold -> fold.get(metric))
        .toArray();
  }

  private static double[] defined(double[] values) {
    return Arrays.stream(values).filter(value -> !Double.isNaN(value)).toArray();
  }

  private static double mean(double[] values) {
    return Arrays.stream(defined(values)).average().orElse(Double.NaN);
  }

  private static double deviation(double[] values) {
    double[] terms = defined(values);
    double mean = mean(terms);
    double squares = Arrays.stream(terms).map(v -> (v - mean) * (v - mean)).sum();
    return terms.length < 2 ? Double.NaN : Math.sqrt(squares / (terms.length - 1));
  }

  /** One data set at one level of noise. */
  public static final class Case {
    private final String data;
    private final Noise noise;
    private final String title;
    private final int labels;
    private final Folds split;
    private final double[] noLabelHammingLoss;
    private final List<List<FoldScores>> scores;

    Case(Trial trial, List<List<FoldScores>> byMethod) {
      this.data = trial.source().name();
      this.noise = trial.noise();
      this.title = trial.title();
      this.labels = trial.source().truth().labels();
      this.split = trial.folds();
      this.noLabelHammingLoss = trial.noLabelHammingLoss();
      this.scores = byMethod;
    }

    /** The data set's name. */
    public String data() {
      return data;
    }

    /** The noise that was added: none, for data that came with its own false tags. */
    public Noise noise() {
      return noise;
    }

    /** The name, followed by the noise if there is any: "corel5k gamma:100". */
    public String title() {
      return title;
    }

    public int rows() {
      return split.rows();
    }

    /** The folds that every method used. */
    public Folds split() {
      return split;
    }

    public int labels() {
      return labels;
    }

    /** The Hamming loss of predicting no label at all, on every fold. Its F1 is 0. */
    public Cell noLabelHammingLoss() {
      return new Cell(noLabelHammingLoss, new double[0]);
    }

    private Map<String, Object> summary() {
      Map<String, Object> summary = new LinkedHashMap<>();
      summary.put("data", data);
      summary.put("noise", noise.toString());
      summary.put("rows", rows());
      summary.put("labels", labels);
      return summary;
    }
  }

  /** One method's values of one metric in one case. Means leave out folds where it is undefined. */
  public static final class Cell {
    private final double[] values;

    /** On each shared fold, by how much the reference is better. */
    private final double[] gains;

    private Cell(double[] values, double[] gains) {
      this.values = values;
      this.gains = defined(gains);
    }

    /** The value on each fold that was run; these are always the first folds. */
    public double[] values() {
      return values.clone();
    }

    /** The number of folds that were run. */
    public int folds() {
      return values.length;
    }

    /** NaN if no fold has a value. */
    public double mean() {
      return StudyResult.mean(values);
    }

    /** The sample standard deviation over folds; NaN with fewer than two. */
    public double deviation() {
      return StudyResult.deviation(values);
    }

    /** The two-sided paired t-test's p-value against the reference; NaN if untested. */
    public double pValue() {
      if (gains.length < 2) {
        return Double.NaN;
      }
      double gain = Math.abs(StudyResult.mean(gains));
      double t = gain == 0 ? 0 : gain * Math.sqrt(gains.length) / StudyResult.deviation(gains);
      return 2 * TDistribution.of(gains.length - 1.0).survivalProbability(t);
    }

    /** How the reference fared against this cell's method. */
    public Outcome outcome() {
      if (gains.length < 2) {
        return Outcome.UNTESTED;
      }
      if (pValue() >= LEVEL) {
        return Outcome.TIE;
      }
      return StudyResult.mean(gains) > 0 ? Outcome.WIN : Outcome.LOSS;
    }
  }
}
