package org.latens.labels;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.latens.core.LabelSets;
import org.latens.core.TaggedData;
import org.latens.core.internal.Arguments;
import org.latens.labels.internal.data.Tags;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.model.Model;
import org.latens.labels.internal.noise.LabelNetwork;
import org.latens.network.Network;

/** The parts of a finished {@link CleaningJob}. */
record CleaningResult(
    TaggedData data,
    Targets posterior,
    List<Tag> tags,
    double cut,
    Tagger tagger,
    List<FalseRate> falseRates,
    List<Suggestion> suggestions,
    Optional<Network> labelNetwork,
    Verdicts verdicts,
    Verdicts unusedVerdicts,
    List<String> notices)
    implements Cleaning {
  private static final int SUGGESTIONS_IN_SUMMARY = 20;

  record SuggestedRow(int row, String id, double value) implements Suggestion {}

  /** The tags at or above a cut, less those whose verdict is no. */
  static LabelSets kept(Targets posterior, List<String> labels, double cut) {
    Tags tags = posterior.tags();
    int[][] sets = new int[tags.rows()][];
    Arrays.setAll(
        sets,
        row ->
            IntStream.range(0, tags.candidates(row).length)
                .filter(tag -> posterior.values(row)[tag] >= cut)
                .filter(tag -> tags.verdicts(row)[tag] != Tags.NO)
                .map(tag -> tags.candidates(row)[tag])
                .toArray());
    return LabelSets.ofIndices(labels, sets);
  }

  @Override
  public double probability(int row, int label) {
    Objects.checkIndex(label, posterior.labels());
    int tag = Arrays.binarySearch(posterior.tags().candidates(row), label);
    return tag < 0 ? 0 : posterior.values(row)[tag];
  }

  @Override
  public LabelSets cleaned(double otherCut) {
    return kept(posterior, data.candidates().names(), Arguments.between("cut", otherCut, 0.0, 1.0));
  }

  @Override
  public List<List<String>> communities() {
    return labelNetwork.map(LabelNetwork::communities).orElse(List.of());
  }

  @Override
  public Map<String, Object> summary() {
    Model model = tagger.model();
    Map<String, Object> summary = new LinkedHashMap<>();
    summary.put("settings", model.settings());
    summary.put("choices", model.choices());
    summary.put("rows", data.rows());
    summary.put("labels", posterior.labels());
    summary.put("tags", tags.size());
    summary.put("cut", cut);
    summary.put("tags_dropped", tags.size() - Arrays.stream(cleaned().counts()).sum());
    summary.put(
        "expected_false_tags",
        falseRates.stream().mapToDouble(label -> label.rate() * label.given()).sum());
    summary.put("verdicts", verdicts.size());
    summary.put("unused_verdicts", unusedVerdicts.size());
    summary.put("false_rates", falseRates.stream().map(CleaningResult::describe).toList());
    summary.put(
        "review_next",
        suggestions.stream().limit(SUGGESTIONS_IN_SUMMARY).map(Suggestion::id).toList());
    summary.put("communities", communities());
    summary.put("notices", notices);
    return Collections.unmodifiableMap(summary);
  }

  @Override
  public String toString() {
    return "Cleaning of " + tags.size() + " tags in " + data.rows() + " rows";
  }

  private static Map<String, Object> describe(FalseRate rate) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("label", rate.label());
    fields.put("given", rate.given());
    fields.put("rate", rate.rate());
    fields.put("lower", rate.lower());
    fields.put("upper", rate.upper());
    fields.put("pinned_down", rate.isPinnedDown());
    return fields;
  }
}
