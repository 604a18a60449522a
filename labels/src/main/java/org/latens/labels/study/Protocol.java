package org.latens.labels.study;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.Names;
import org.latens.labels.Learner;
import org.latens.labels.Scaling;
import org.latens.labels.internal.features.Scale;
import org.latens.labels.internal.job.Fitting;
import org.latens.labels.internal.job.Methods;
import org.latens.labels.internal.methods.Settings;
import org.latens.labels.study.Study.Selection;

/** A {@link Study}'s settings. Only a copy that no study holds yet may be changed. */
final class Protocol implements Cloneable {
  static final double USUAL_HELD_OUT_SHARE = 0.1;

  List<String> methods = Learner.methods();
  List<Learner> learners = methods.stream().map(Learner::named).toList();
  List<Noise> noise = List.of(Noise.gamma(100));
  int folds = 10;
  int foldLimit = Integer.MAX_VALUE;
  Map<String, Integer> foldLimitByMethod = Map.of();
  Selection selection = Selection.CANDIDATES;
  Map<String, Selection> selectionByMethod = Map.of();
  boolean stratified;
  Convention convention = Convention.PAPER;
  @Nullable Double heldOutShare;
  @Nullable Integer topLabels;
  @Nullable Integer topLabelsIfClean;
  @Nullable Scaling scaling;
  @Nullable String reference;
  @Nullable Path checkpoints;

  Protocol copy() {
    try {
      return (Protocol) super.clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  /** Checks what the order of a study's with-calls must not affect. */
  void check() {
    Stream.concat(foldLimitByMethod.keySet().stream(), selectionByMethod.keySet().stream())
        .sorted()
        .forEach(method -> Names.require("compared method", method, methods));
    Names.require("compared method", reference(), methods);
  }

  StudyData narrow(StudyData data) {
    Integer count = topLabels != null ? topLabels : data.isClean() ? topLabelsIfClean : null;
    return count == null ? data : data.withTopLabels(count);
  }

  Folds split(StudyData data, long seed) {
    Folds split = data.folds().orElseGet(() -> draw(data, seed));
    Arguments.sameCount("rows in its saved split", split.rows(), data.truth().rows());
    if (split.count() != folds) {
      throw new InputException(
          "its saved split has %s folds, but the study has %s; ask for as many"
              .formatted(split.count(), folds));
    }
    if (usesTruth() && split.heldOutRows().length == 0) {
      throw new InputException(
          "settings are to be chosen on held-out true labels, but no row is held out; hold out a share, or choose them on candidates");
    }
    return split;
  }

  /** The learner's settings, with the study's scaling unless it has or picks one of its own. */
  Settings settings(String method) {
    Settings own = Fitting.settingsOf(learners.get(methods.indexOf(method)));
    boolean scalesItself =
        own.scaling().isPresent() || Methods.named(own.method()).scaling() == Scale.NONE;
    return scaling == null || scalesItself ? own : own.withScaling(Scale.valueOf(scaling.name()));
  }

  Selection selection(String method) {
    return selectionByMethod.getOrDefault(method, selection);
  }

  int foldsToRun(String method) {
    return Math.min(folds, foldLimitByMethod.getOrDefault(method, foldLimit));
  }

  String reference() {
    return reference != null
        ? reference
        : Stream.of("auto", "pard")
            .filter(methods::contains)
            .findFirst()
            .orElse(methods.get(methods.size() - 1));
  }

  /** All that decides a method's result on given rows. */
  Map<String, Object> describe(String method) {
    Map<String, Object> fields = new LinkedHashMap<>(settings(method).describe());
    fields.put("selection", selection(method).name().toLowerCase(Locale.ROOT));
    return fields;
  }

  Map<String, Object> describe() {
    Map<String, Object> byMethod = new LinkedHashMap<>();
    methods.forEach(method -> byMethod.put(method, describe(method)));
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("methods", byMethod);
    fields.put("reference", reference());
    fields.put("folds", folds);
    fields.put("stratified", stratified);
    fields.put("held_out_share", share());
    fields.put("convention", convention.key());
    return fields;
  }

  private Folds draw(StudyData data, long seed) {
    if (data.data().groups().isPresent()) {
      return Folds.byGroup(data.data().groups().get(), folds, share(), seed);
    }
    return stratified
        ? Folds.stratified(data.truth(), folds, share(), seed)
        : Folds.random(data.truth().rows(), folds, share(), seed);
  }

  private double share() {
    return heldOutShare != null ? heldOutShare : usesTruth() ? USUAL_HELD_OUT_SHARE : 0;
  }

  private boolean usesTruth() {
    return methods.stream().anyMatch(method -> selection(method) == Selection.HELD_OUT_TRUTH);
  }
}
