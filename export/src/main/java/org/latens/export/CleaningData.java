package org.latens.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.latens.core.LabelSets;
import org.latens.core.TaggedData;
import org.latens.export.internal.QualityView;
import org.latens.export.internal.RowContent;
import org.latens.labels.Cleaning;
import org.latens.labels.Duplicates;
import org.latens.labels.TrainingCurve;

/** A cleaning in the form that the report's {@code labels/} scripts read. */
final class CleaningData {
  private static final int MOST_LINES = 500;
  private static final int MOST_MEMBERS = 5;
  private static final int MOST_OUTLIERS = 30;
  private static final int MOST_VALUES = 8;
  private static final int PROBABILITY_BINS = 20;

  private CleaningData() {}

  static Map<String, Object> of(Cleaning cleaning, Optional<Split> split) {
    int[] kept = cleaning.cleaned().counts();
    List<Cleaning.FalseRate> rates = cleaning.falseRates();
    int[] histogram = new int[PROBABILITY_BINS];
    for (Cleaning.Tag tag : cleaning.tags()) {
      histogram[Math.min(PROBABILITY_BINS - 1, (int) (tag.probability() * PROBABILITY_BINS))]++;
    }
    Fields data =
        new Fields()
            .put("rows", cleaning.data().rows())
            .put("cut", cleaning.cut())
            .put("method", cleaning.hasTagger() ? cleaning.tagger().method() : "")
            .put("isSingle", cleaning.isSingleLabel())
            .put("histogram", histogram)
            .put(
                "labels",
                IntStream.range(0, kept.length)
                    .mapToObj(k -> label(rates.get(k), kept[k]))
                    .toList())
            .put(
                "curves",
                cleaning.hasTagger()
                    ? cleaning.tagger().curves().stream().map(CleaningData::curve).toList()
                    : List.of())
            .put("added", added(cleaning, true))
            .put("filled", added(cleaning, false))
            .put("confusions", confusions(cleaning.confusions()))
            .put("outliers", outliers(cleaning))
            .put("quality", QualityView.of(cleaning.quality()))
            .put("annotators", annotators(cleaning.annotators()))
            .put("duplicates", duplicates(cleaning.data(), cleaning.duplicates(), split))
            .put("review", ReviewData.of(cleaning));
    cleaning
        .labelNetwork()
        .ifPresent(network -> data.put("network", GraphData.of(network, 0.5, "label")));
    return data.toMap();
  }

  private static Map<String, Object> label(Cleaning.FalseRate rate, int kept) {
    return new Fields()
        .put("name", rate.label())
        .put("given", rate.given())
        .put("kept", kept)
        .put("rate", Numbers.rounded(rate.rate(), 4))
        .put("low", Numbers.rounded(rate.lower(), 4))
        .put("high", Numbers.rounded(rate.upper(), 4))
        .put("pinned", rate.isPinnedDown())
        .toMap();
  }

  private static Map<String, Object> curve(TrainingCurve curve) {
    return new Fields()
        .put("name", curve.name())
        .put("stepName", curve.stepName())
        .put("steps", curve.steps())
        .put("values", Arrays.stream(curve.values()).map(Numbers::shortened).toArray())
        .toMap();
  }

  private static Map<String, Object> annotators(List<Cleaning.Annotator> annotators) {
    List<List<Object>> busiest =
        annotators.stream()
            .sorted(Comparator.comparingInt(Cleaning.Annotator::ratings).reversed())
            .limit(MOST_LINES)
            .map(
                one ->
                    List.<Object>of(
                        one.name(),
                        one.ratings(),
                        Numbers.rounded(one.falseShare(), 3),
                        Numbers.rounded(one.missingShare(), 3)))
            .toList();
    return new Fields().put("total", annotators.size()).put("busiest", busiest).toMap();
  }

  private static List<List<Object>> confusions(List<Cleaning.Confusion> pairs) {
    return pairs.stream()
        .limit(MOST_LINES)
        .map(
            pair ->
                List.<Object>of(
                    pair.given(),
                    pair.truth(),
                    Numbers.rounded(pair.rows(), 1),
                    Numbers.rounded(pair.share(), 4)))
        .toList();
  }

  private static List<List<Object>> outliers(Cleaning cleaning) {
    return cleaning.outliers().stream()
        .limit(MOST_OUTLIERS)
        .map(
            one ->
                List.of(
                    one.id(),
                    RowContent.of(cleaning.data().features(), one.row(), MOST_VALUES).fields(),
                    Numbers.rounded(one.score(), 1)))
        .toList();
  }

  private static Map<String, Object> duplicates(
      TaggedData data, Duplicates duplicates, Optional<Split> split) {
    List<Duplicates.Group> groups = duplicates.groups();
    return new Fields()
        .put("total", groups.size())
        .put("crossing", split.map(parts -> parts.crossings(duplicates)).orElse(0L))
        .put("disagreeing", groups.stream().filter(group -> !group.disputed().isEmpty()).count())
        .put(
            "groups",
            groups.stream()
                .sorted(Comparator.comparing(group -> group.disputed().isEmpty()))
                .limit(MOST_LINES)
                .map(group -> group(data, group))
                .toList())
        .toMap();
  }

  private static Map<String, Object> group(TaggedData data, Duplicates.Group group) {
    List<List<Object>> members = new ArrayList<>();
    for (int row : group.rows().subList(0, Math.min(MOST_MEMBERS, group.rows().size()))) {
      List<String> tags =
          Arrays.stream(data.candidates().row(row))
              .mapToObj(data.candidates().names()::get)
              .toList();
      members.add(List.of(data.features().ids().get(row), tags));
    }
    return new Fields()
        .put("size", group.rows().size())
        .put("members", members)
        .put("disputed", group.disputed())
        .put("start", new Excerpts(data.features()).of(group.rows().get(0)))
        .toMap();
  }

  /** How many tags {@code corrected.csv} adds to the rows that had one, or to the others. */
  private static long added(Cleaning cleaning, boolean labelled) {
    LabelSets given = cleaning.data().candidates();
    LabelSets corrected = cleaning.corrected();
    return IntStream.range(0, given.rows())
        .filter(row -> (given.size(row) > 0) == labelled)
        .mapToLong(
            row -> Arrays.stream(corrected.row(row)).filter(k -> !given.contains(row, k)).count())
        .sum();
  }
}
