package org.latens.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.latens.core.Column;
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

  /** {@code others} are the columns to show beside the features. */
  static Map<String, Object> of(
      Cleaning cleaning, List<Column.Text> others, Optional<Split> split) {
    LabelSets given = cleaning.data().candidates();
    LabelSets corrected = cleaning.corrected();
    List<Cleaning.FalseRate> rates = cleaning.falseRates();
    int[] dropped = new int[given.labels()];
    int[] judged = new int[given.labels()];
    // In each bin, the tags that stay and those that are dropped.
    int[][] histogram = new int[PROBABILITY_BINS][2];
    for (int row = 0; row < given.rows(); row++) {
      for (int label : given.row(row)) {
        int isDropped = corrected.contains(row, label) ? 0 : 1;
        dropped[label] += isDropped;
        if (cleaning.isJudged(row, label)) {
          judged[label]++;
          int bin = (int) (cleaning.probability(row, label) * PROBABILITY_BINS);
          histogram[Math.min(PROBABILITY_BINS - 1, bin)][isDropped]++;
        }
      }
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
                IntStream.range(0, given.labels())
                    .mapToObj(k -> label(rates.get(k), dropped[k], judged[k] > 0))
                    .toList())
            .put(
                "curves",
                cleaning.hasTagger()
                    ? cleaning.tagger().curves().stream().map(CleaningData::curve).toList()
                    : List.of())
            .put("tags", Arrays.stream(given.counts()).asLongStream().sum())
            .put("changes", changes(cleaning))
            .put("hasTexts", new Excerpts(cleaning.data().features()).exist())
            .put("confusions", confusions(cleaning.confusions()))
            .put("outliers", outliers(cleaning, others))
            .put("quality", QualityView.of(cleaning.quality()))
            .put("annotators", annotators(cleaning.annotators()))
            .put("duplicates", duplicates(cleaning.data(), cleaning.duplicates(), split))
            .put("review", ReviewData.of(cleaning, others));
    if (cleaning.data().features().pictures().isPresent()) {
      List<Integer> outliers =
          cleaning.outliers().stream().limit(MOST_OUTLIERS).map(Cleaning.Outlier::row).toList();
      List<Integer> copies =
          listed(cleaning.duplicates())
              .flatMap(group -> group.rows().stream().limit(MOST_MEMBERS))
              .toList();
      data.put("thumbnails", Thumbnails.of(cleaning, outliers, copies));
    }
    cleaning
        .labelNetwork()
        .ifPresent(network -> data.put("network", GraphData.of(network, 0.5, "label")));
    return data.toMap();
  }

  private static Map<String, Object> label(Cleaning.FalseRate rate, int dropped, boolean isJudged) {
    return new Fields()
        .put("name", rate.label())
        .put("given", rate.given())
        .put("dropped", dropped)
        .put("isJudged", isJudged)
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

  private static List<List<Object>> outliers(Cleaning cleaning, List<Column.Text> others) {
    return cleaning.outliers().stream()
        .limit(MOST_OUTLIERS)
        .map(
            one ->
                List.of(
                    one.id(),
                    RowContent.of(cleaning.data().features(), one.row(), MOST_VALUES)
                        .with(others, one.row())
                        .fields(),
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
        .put("groups", listed(duplicates).map(group -> group(data, group)).toList())
        .toMap();
  }

  private static Stream<Duplicates.Group> listed(Duplicates duplicates) {
    return duplicates.groups().stream()
        .sorted(Comparator.comparing(group -> group.disputed().isEmpty()))
        .limit(MOST_LINES);
  }

  private static Map<String, Object> group(TaggedData data, Duplicates.Group group) {
    List<List<Object>> members = new ArrayList<>();
    for (int row : group.rows().subList(0, Math.min(MOST_MEMBERS, group.rows().size()))) {
      List<String> tags =
          Arrays.stream(data.candidates().row(row))
              .mapToObj(data.candidates().names()::get)
              .toList();
      members.add(List.of(data.features().ids().get(row), tags, row));
    }
    return new Fields()
        .put("size", group.rows().size())
        .put("members", members)
        .put("disputed", group.disputed())
        .put("start", new Excerpts(data.features()).of(group.rows().get(0)))
        .toMap();
  }

  /** How {@code corrected.csv} differs from the input. */
  private static Map<String, Object> changes(Cleaning cleaning) {
    LabelSets given = cleaning.data().candidates();
    LabelSets corrected = cleaning.corrected();
    long rows = 0;
    long dropped = 0;
    long added = 0;
    long filled = 0;
    long emptied = 0;
    for (int row = 0; row < given.rows(); row++) {
      int at = row;
      long kept = Arrays.stream(given.row(row)).filter(k -> corrected.contains(at, k)).count();
      rows += kept < given.size(row) || kept < corrected.size(row) ? 1 : 0;
      dropped += given.size(row) - kept;
      added += corrected.size(row) - kept;
      filled += given.size(row) == 0 && corrected.size(row) > 0 ? 1 : 0;
      emptied += given.size(row) > 0 && corrected.size(row) == 0 ? 1 : 0;
    }
    return new Fields()
        .put("rows", rows)
        .put("dropped", dropped)
        .put("added", added)
        .put("filled", filled)
        .put("emptied", emptied)
        .toMap();
  }
}
