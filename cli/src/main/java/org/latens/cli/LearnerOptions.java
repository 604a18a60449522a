package org.latens.cli;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.latens.labels.Learner;
import org.latens.labels.Scaling;
import picocli.CommandLine.Option;

/** Options that choose and configure a learner. */
final class LearnerOptions {
  @Option(
      names = "--method",
      paramLabel = "M",
      completionCandidates = MethodNames.class,
      description = "One of ${COMPLETION-CANDIDATES} (default: auto).")
  private String method = "auto";

  @Option(
      names = "--epochs",
      paramLabel = "N",
      description = "Exactly N epochs of one configuration: no search, no early stop.")
  private @Nullable Integer epochs;

  @Option(
      names = "--hidden",
      paramLabel = "N",
      description = "Units in the predictor's hidden layer; 0 for none.")
  private @Nullable Integer hiddenUnits;

  @Option(
      names = "--scaling",
      paramLabel = "S",
      description = "standard, min-max, unit-length or none (default: the method's choice).")
  private @Nullable Scaling scaling;

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description = "Fix one of the method's parameters, such as alpha=2. May be repeated.")
  private Map<String, Double> parameters = new LinkedHashMap<>();

  Learner toLearner() {
    Learner learner = Learner.named(method);
    learner = epochs == null ? learner : learner.withEpochs(epochs);
    learner = hiddenUnits == null ? learner : learner.withHiddenUnits(hiddenUnits);
    learner = scaling == null ? learner : learner.withScaling(scaling);
    for (Map.Entry<String, Double> parameter : parameters.entrySet()) {
      learner = learner.withParameter(parameter.getKey(), parameter.getValue());
    }
    return learner;
  }

  static final class MethodNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Learner.methods().iterator();
    }
  }
}
