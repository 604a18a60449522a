package org.latens.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.network.Family;
import org.latens.network.Method;
import org.latens.network.NetworkLearner;
import org.latens.network.Selection;
import picocli.CommandLine.Option;

/** Options that configure a network fit. */
final class NetworkOptions {
  @Option(
      names = "--method",
      paramLabel = "M",
      description = "posterior (default), em (the paper's), lasso or glasso.")
  private Method method = Method.POSTERIOR;

  @Option(
      names = "--family",
      paramLabel = "F",
      description = "auto (default: by column), gaussian, rank, binary, poisson or categorical.")
  private Family family = Family.AUTO;

  @Option(
      names = "--types",
      paramLabel = "FILE",
      description = "A table of variable,type that sets single columns' families.")
  private @Nullable Path typesFile;

  @Option(
      names = "--covariates",
      paramLabel = "COLUMNS",
      split = ",",
      hideParamSyntax = true,
      description = "Adjust for these, such as batch or age, without making them nodes.")
  private List<String> covariates = new ArrayList<>();

  @Option(
      names = "--offset",
      paramLabel = "COLUMN",
      description = "Each row's depth, for counts; total means the row's sum.")
  private @Nullable String offset;

  @Option(
      names = "--communities",
      paramLabel = "K",
      description = "auto (default), a number, or 0 for none.")
  private String communities = "auto";

  @Option(
      names = "--penalty",
      paramLabel = "L",
      description = "A fixed penalty for em, lasso or glasso.")
  private @Nullable Double penalty;

  @Option(
      names = "--path",
      paramLabel = "N",
      description = "The number of log-spaced penalties to try.")
  private @Nullable Integer pathLength;

  @Option(
      names = "--min-ratio",
      paramLabel = "R",
      description = "The smallest penalty, as a share of the largest useful one.")
  private @Nullable Double minRatio;

  @Option(
      names = "--select",
      paramLabel = "S",
      description = "How the penalty is chosen: ebic (default), stars or cv.")
  private @Nullable Selection selection;

  @Option(
      names = "--resamples",
      paramLabel = "B",
      description = "Refit B bootstrap samples, for stabilities and intervals.")
  private int resamples;

  NetworkLearner toLearner(Map<String, Family> types) {
    NetworkLearner learner =
        NetworkLearner.defaults()
            .withMethod(method)
            .withFamily(family)
            .withTypes(types)
            .withCovariates(covariates)
            .withResamples(resamples);
    learner = offset == null ? learner : learner.withOffset(offset);
    learner = penalty == null ? learner : learner.withPenalty(penalty);
    learner = pathLength == null ? learner : learner.withPathLength(pathLength);
    learner = minRatio == null ? learner : learner.withMinRatio(minRatio);
    learner = selection == null ? learner : learner.withSelection(selection);
    if (communities.equals("auto")) {
      return learner;
    }
    if (!communities.matches("\\d{1,9}")) {
      throw new InputException(
          "--communities takes auto, 0 or a positive whole number, but was given \""
              + communities
              + "\"");
    }
    return learner.withCommunities(Integer.parseInt(communities));
  }

  Map<String, Family> readTypes() {
    return typesFile == null ? Map.of() : NetworkTables.types(typesFile);
  }

  /** The columns that the user has named, and so wants read whatever they look like. */
  List<String> namedColumns(Map<String, Family> types) {
    List<String> names = new ArrayList<>(types.keySet());
    names.addAll(covariates);
    if (offset != null) {
      names.add(offset);
    }
    return names;
  }
}
