package org.latens.labels.study;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.latens.core.Run;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.Names;
import org.latens.labels.Learner;
import org.latens.labels.Scaling;

/**
 * Compares learners by cross-validation: each trains on candidates and is scored on true labels,
 * with the same folds and the same false tags as every other. Immutable.
 *
 * <pre>{@code
 * StudyResult result =
 *     Study.paper()
 *         .withMethods(List.of("pard", "pml-ni"))
 *         .run(List.of(StudyData.clean("corel5k", features, truth)), Run.defaults());
 * }</pre>
 */
public final class Study {
  private static final List<String> PAPER_METHODS =
      List.of("fpml", "par-vls", "pml-ni", "pml-md", "upml-hl", "upml-rl", "pard");

  /** What a learner may choose its settings on. */
  public enum Selection {
    /** The true labels of rows that are held out of every fold. */
    HELD_OUT_TRUTH,
    /** Its training rows' candidates alone: it is given no true label. */
    CANDIDATES
  }

  private final Protocol protocol;

  private Study(Protocol protocol) {
    this.protocol = protocol;
  }

  /** Every method, on 10 random folds, given no true label. Clean data gets noise gamma:100. */
  public static Study defaults() {
    return new Study(new Protocol());
  }

  /**
   * The protocol of the PARD study (Hang and Zhang, 2023): its seven methods; clean data cut to 15
   * labels, at gamma 100, 150, 200 and 250; min-max scaling; 10% of rows held out with their true
   * labels; 10 folds over the rest.
   */
  public static Study paper() {
    return defaults()
        .withMethods(PAPER_METHODS)
        .withNoise(List.of(Noise.gamma(100), Noise.gamma(150), Noise.gamma(200), Noise.gamma(250)))
        .withSelection(Selection.HELD_OUT_TRUTH)
        .withHeldOutShare(Protocol.USUAL_HELD_OUT_SHARE)
        .with(
            copy -> {
              copy.scaling = Scaling.MIN_MAX;
              copy.topLabelsIfClean = 15;
            });
  }

  /** The methods to compare, each with its defaults; see {@link Learner#methods()}. */
  public Study withMethods(List<String> methods) {
    return withLearners(methods.stream().map(Learner::named).toList());
  }

  /** The learners to compare, named after their methods. Their verdicts are not used. */
  public Study withLearners(List<Learner> learners) {
    return withLearners(learners.stream().map(Learner::method).toList(), learners);
  }

  /** The learners to compare under names of your own, so that one method can appear twice. */
  public Study withLearners(List<String> names, List<Learner> learners) {
    Arguments.atLeast("the number of methods", learners.size(), 1);
    Arguments.sameCount("names of learners", names.size(), learners.size());
    return with(
        copy -> {
          copy.methods = Names.distinct("method", names);
          copy.learners = List.copyOf(learners);
        });
  }

  /** The noise that clean data gets, one case for each. Data with false tags is used as it is. */
  public Study withNoise(List<Noise> noise) {
    Arguments.atLeast("the number of noise levels", noise.size(), 1);
    Names.distinct("noise", noise.stream().map(Noise::toString).toList());
    return with(copy -> copy.noise = List.copyOf(noise));
  }

  /** Cuts every data set by {@link StudyData#withTopLabels}. */
  public Study withTopLabels(int count) {
    return with(copy -> copy.topLabels = Arguments.atLeast("the number of top labels", count, 1));
  }

  public Study withFolds(int count) {
    return with(copy -> copy.folds = Arguments.atLeast("the number of folds", count, 2));
  }

  /** Whether folds share out each label's true rows evenly. */
  public Study withStratification(boolean stratified) {
    return with(copy -> copy.stratified = stratified);
  }

  /** What every method chooses its settings on, unless it has a choice of its own. */
  public Study withSelection(Selection selection) {
    return with(copy -> copy.selection = selection);
  }

  /** What one method chooses its settings on. */
  public Study withSelection(String method, Selection selection) {
    return with(copy -> copy.selectionByMethod = put(copy.selectionByMethod, method, selection));
  }

  /**
   * The share of rows kept out of every fold. By default it is 0.1 if some method is given true
   * labels, and otherwise 0. A method that is given none does not see these rows at all.
   */
  public Study withHeldOutShare(double share) {
    return with(copy -> copy.heldOutShare = Arguments.between("the held-out share", share, 0, 0.9));
  }

  /** Runs only the first folds, unless a method has a limit of its own. The split is unchanged. */
  public Study withFoldLimit(int count) {
    return with(copy -> copy.foldLimit = Arguments.atLeast("the fold limit", count, 1));
  }

  /** Runs only the first folds of one slow method. */
  public Study withFoldLimit(String method, int count) {
    Arguments.atLeast("the fold limit", count, 1);
    return with(copy -> copy.foldLimitByMethod = put(copy.foldLimitByMethod, method, count));
  }

  /** The method that the others are tested against: by default auto, else pard, else the last. */
  public Study withReference(String method) {
    return with(copy -> copy.reference = method);
  }

  public Study withConvention(Convention convention) {
    return with(copy -> copy.convention = convention);
  }

  /**
   * Saves each fold's metrics in this folder as it ends, and reuses those already there. A saved
   * fold counts only if its data, split, noise, settings, seed and version of Latens are the same.
   */
  public Study withCheckpoints(Path folder) {
    return with(copy -> copy.checkpoints = folder);
  }

  /**
   * Runs the first fold of every case and method, then the second, and so on.
   *
   * @throws java.io.UncheckedIOException if a checkpoint cannot be written
   */
  public StudyResult run(List<StudyData> data, Run run) {
    StudyRun study = new StudyRun(protocol, data, run);
    study.runMissingFolds();
    return study.result();
  }

  /** The result so far, from the checkpoints alone: nothing is trained, and cells may be empty. */
  public StudyResult saved(List<StudyData> data, Run run) {
    return new StudyRun(protocol, data, run).result();
  }

  private Study with(Consumer<Protocol> change) {
    Protocol copy = protocol.copy();
    change.accept(copy);
    return new Study(copy);
  }

  private static <T> Map<String, T> put(Map<String, T> map, String key, T value) {
    Map<String, T> more = new HashMap<>(map);
    more.put(key, value);
    return more;
  }
}
