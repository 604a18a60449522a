package org.latens.labels.study;

import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.TaggedData;
import org.latens.core.internal.Arguments;

/** A named data set with known true labels, on which a {@link Study} scores learners. Immutable. */
public final class StudyData {
  private final String name;
  private final TaggedData data;
  private final LabelSets truth;
  private final @Nullable Folds folds;

  private StudyData(String name, TaggedData data, LabelSets truth, @Nullable Folds folds) {
    Arguments.sameCount("rows of true labels in " + name, truth.rows(), data.rows());
    if (!truth.names().equals(data.candidates().names())) {
      throw new InputException(
          name + ": the candidates and the truth must name the same labels in one order");
    }
    this.name = name;
    this.data = data;
    this.truth = truth;
    this.folds = folds;
  }

  /**
   * Data with its own false tags, which a study uses as they are. If the candidates equal the truth
   * the data is {@link #clean}.
   */
  public static StudyData of(String name, TaggedData data, LabelSets truth) {
    return new StudyData(name, data, truth, null);
  }

  /** Data whose tags are all true, to which a study adds each of its kinds of noise. */
  public static StudyData clean(String name, Features features, LabelSets truth) {
    return new StudyData(name, TaggedData.of(features, truth), truth, null);
  }

  /** Keeps the labels that are most often true, in their order, and the rows that have one. */
  public StudyData withTopLabels(int count) {
    int[] counts = truth.counts();
    int[] kept =
        IntStream.range(0, counts.length)
            .boxed()
            .sorted(Comparator.comparingInt(label -> -counts[label]))
            .limit(Arguments.atLeast("the number of top labels", count, 1))
            .mapToInt(Integer::intValue)
            .sorted()
            .toArray();
    LabelSets top = truth.selectLabels(kept);
    int[] rows = IntStream.range(0, top.rows()).filter(row -> top.size(row) > 0).toArray();
    TaggedData narrowed = data.withCandidates(data.candidates().selectLabels(kept));
    return new StudyData(name, narrowed.selectRows(rows), top.selectRows(rows), folds);
  }

  /** Uses these folds in place of drawn ones. They number the rows that the study keeps. */
  public StudyData withFolds(Folds folds) {
    return new StudyData(name, data, truth, folds);
  }

  Optional<Folds> folds() {
    return Optional.ofNullable(folds);
  }

  public String name() {
    return name;
  }

  /** The features and candidates. */
  public TaggedData data() {
    return data;
  }

  public LabelSets truth() {
    return truth;
  }

  /** Whether the candidates are exactly the true labels. */
  public boolean isClean() {
    return data.candidates().equals(truth);
  }
}
