package org.latens.labels.internal.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.kernel.FloatBlock;

/** What a method learnt. Immutable. */
public final class Fit {
  private final Scorer scorer;
  private final double[] thresholds;
  private final Map<String, Object> choices;
  private final List<Curve> curves;
  private final @Nullable FloatBlock outOfFold;

  private Fit(
      Scorer scorer,
      double[] thresholds,
      Map<String, Object> choices,
      List<Curve> curves,
      @Nullable FloatBlock outOfFold) {
    this.scorer = scorer;
    this.thresholds = thresholds;
    this.choices = Collections.unmodifiableMap(choices);
    this.curves = List.copyOf(curves);
    this.outOfFold = outOfFold;
  }

  /** A fit whose thresholds are all 0.5. */
  public static Fit of(Scorer scorer) {
    double[] halves = new double[scorer.labels()];
    Arrays.fill(halves, 0.5);
    return new Fit(scorer, halves, Map.of(), List.of(), null);
  }

  public Fit withScorer(Scorer other) {
    return new Fit(other, thresholds, choices, curves, outOfFold);
  }

  /** One cut for each label, usually from {@link Thresholds#tune}. */
  public Fit withThresholds(double[] cuts) {
    return new Fit(scorer, cuts.clone(), choices, curves, outOfFold);
  }

  /** Records a choice as a JSON value, under a name in snake_case. */
  public Fit withChoice(String name, Object value) {
    Map<String, Object> more = new LinkedHashMap<>(choices);
    more.put(name, value);
    return new Fit(scorer, thresholds, more, curves, outOfFold);
  }

  public Fit withCurve(Curve curve) {
    List<Curve> more = new ArrayList<>(curves);
    more.add(curve);
    return new Fit(scorer, thresholds, choices, more, outOfFold);
  }

  /** Each training row's scores from a model that did not train on it. They are not saved. */
  public Fit withOutOfFold(@Nullable FloatBlock scores) {
    return new Fit(scorer, thresholds, choices, curves, scores);
  }

  public Optional<FloatBlock> outOfFold() {
    return Optional.ofNullable(outOfFold);
  }

  public Scorer scorer() {
    return scorer;
  }

  public double[] thresholds() {
    return thresholds.clone();
  }

  public Map<String, Object> choices() {
    return choices;
  }

  public List<Curve> curves() {
    return curves;
  }
}
