package org.latens.labels;

import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.core.internal.Arguments;

/**
 * Says which candidate tags are false. Each row is judged by a model that did not train on it.
 * Immutable.
 *
 * <pre>{@code
 * Cleaning cleaning = Cleaner.defaults().clean(data, Run.defaults());
 * LabelSets kept = cleaning.cleaned();
 * }</pre>
 */
public final class Cleaner {
  private final Learner learner;
  private final Verdicts verdicts;
  private final double cut;

  private Cleaner(Learner learner, Verdicts verdicts, double cut) {
    this.learner = learner;
    this.verdicts = verdicts;
    this.cut = cut;
  }

  /** The learner {@code auto}, no verdicts, and a cut at 0.5. */
  public static Cleaner defaults() {
    return new Cleaner(Learner.auto(), Verdicts.none(), 0.5);
  }

  /** Sets the method that scores rows from their features and becomes the result's tagger. */
  public Cleaner withLearner(Learner learner) {
    return new Cleaner(learner, verdicts, cut);
  }

  /** Sets what is known of some tags. These win over any verdicts that the learner has. */
  public Cleaner withVerdicts(Verdicts verdicts) {
    return new Cleaner(learner, verdicts, cut);
  }

  /** Sets the probability, from 0 to 1, below which a tag is dropped. */
  public Cleaner withCut(double cut) {
    return new Cleaner(learner, verdicts, Arguments.between("cut", cut, 0.0, 1.0));
  }

  /** Cleans with {@link Run#defaults()}. */
  public Cleaning clean(TaggedData data) {
    return clean(data, Run.defaults());
  }

  /**
   * Judges every tag. The same data and seed give the same result at any thread count. Verdicts on
   * rows or labels that the data lacks get a notice, or an InputException if they are all such.
   */
  public Cleaning clean(TaggedData data, Run run) {
    Verdicts all = learner.verdicts().updatedWith(verdicts);
    return new CleaningJob(data, run).clean(learner.settings(), all, cut);
  }
}
