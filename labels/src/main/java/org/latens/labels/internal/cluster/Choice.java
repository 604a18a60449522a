package org.latens.labels.internal.cluster;

import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.latens.core.Run;
import org.latens.labels.Learner;
import org.latens.labels.Scaling;
import org.latens.labels.Task;
import org.latens.labels.internal.job.Fitting;
import org.latens.labels.internal.methods.Settings;

/**
 * A learner and its seed, in a form that can be sent to tasks.
 *
 * @param epochs 0 to stop by the held-out loss
 * @param hiddenUnits -1 for the method's own choice
 * @param scaling null for the method's own choice
 */
public record Choice(
    String method,
    int epochs,
    int hiddenUnits,
    @Nullable Scaling scaling,
    Map<String, Double> parameters,
    Task task,
    long seed)
    implements Serializable {

  /** Checked as the plain learner checks them. */
  Settings settings() {
    Learner learner = Learner.named(method).withTask(task);
    learner = epochs == 0 ? learner : learner.withEpochs(epochs);
    learner = hiddenUnits == -1 ? learner : learner.withHiddenUnits(hiddenUnits);
    learner = scaling == null ? learner : learner.withScaling(scaling);
    for (Map.Entry<String, Double> parameter : parameters.entrySet()) {
      learner = learner.withParameter(parameter.getKey(), parameter.getValue());
    }
    return Fitting.settingsOf(learner);
  }

  /** The run of a task, which has one core. */
  Run taskRun() {
    return Run.defaults().withSeed(seed).withThreads(1);
  }
}
