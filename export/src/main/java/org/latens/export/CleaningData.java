package org.latens.export;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.latens.core.TaggedData;
import org.latens.core.internal.Originals;
import org.latens.labels.Cleaning;
import org.latens.labels.TrainingCurve;
import org.latens.labels.Verdicts;

/** A cleaning in the form that the report's {@code labels/} scripts read. */
final class CleaningData {
  /** The review table holds this many tags, and beyond them only verdicts and suggested rows. */
  static final int MOST_TAGS = 300_000;

  private static final int PROBABILITY_BINS = 20;

  private CleaningData() {}

  static Map<String, Object> of(Cleaning cleaning, Excerpts excerpts) {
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
            .put("method", cleaning.hasTagger() ? cleaning.tagger().method() : "your scores")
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
            .put("review", review(cleaning, excerpts));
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

  /** One array for each column; a tag's row is a position in {@code ids} and {@code texts}. */
  private static Map<String, Object> review(Cleaning cleaning, Excerpts excerpts) {
    List<Cleaning.Tag> tags = shownTags(cleaning);
    Map<Integer, Integer> rows = new LinkedHashMap<>();
    tags.forEach(tag -> rows.putIfAbsent(tag.row(), rows.size()));
    Map<String, Integer> labels = new HashMap<>();
    cleaning.data().candidates().names().forEach(name -> labels.put(name, labels.size()));
    List<String> ids = cleaning.data().features().ids();
    return new Fields()
        .put("key", key(cleaning.data()))
        .put("ids", rows.keySet().stream().map(ids::get).toList())
        .put("texts", excerpts.exist() ? rows.keySet().stream().map(excerpts::of).toList() : false)
        .put("row", tags.stream().map(tag -> rows.get(tag.row())).toList())
        .put("label", tags.stream().map(tag -> labels.get(tag.label())).toList())
        .put(
            "probability",
            tags.stream().mapToDouble(tag -> Numbers.probability(tag.probability())).toArray())
        .put("verdict", tags.stream().map(t -> t.verdict().map(Csv::yesOrNo).orElse("")).toList())
        .put(
            "suggested",
            cleaning.suggestions().stream()
                .map(suggestion -> rows.get(suggestion.row()))
                .filter(Objects::nonNull)
                .toList())
        .put("unused", lines(cleaning.unusedVerdicts()))
        .toMap();
  }

  private static List<Cleaning.Tag> shownTags(Cleaning cleaning) {
    Set<Integer> suggested =
        cleaning.suggestions().stream().map(Cleaning.Suggestion::row).collect(Collectors.toSet());
    List<Cleaning.Tag> shown = new ArrayList<>();
    for (Cleaning.Tag tag : cleaning.tags()) {
      if (shown.size() < MOST_TAGS || tag.verdict().isPresent() || suggested.contains(tag.row())) {
        shown.add(tag);
      }
    }
    return shown;
  }

  private static List<List<String>> lines(Verdicts verdicts) {
    List<List<String>> lines = new ArrayList<>();
    for (String id : verdicts.ids()) {
      verdicts.row(id).forEach((label, yes) -> lines.add(List.of(id, label, Csv.yesOrNo(yes))));
    }
    return lines;
  }

  /**
   * Names the marks that a browser keeps. It depends on the rows and their candidates alone, so
   * that marks outlast a rerun but never land on other data.
   */
  private static String key(TaggedData data) {
    MessageDigest digest = Originals.sha256();
    digest.update(data.candidates().names().toString().getBytes(StandardCharsets.UTF_8));
    for (int row = 0; row < data.rows(); row++) {
      String line = data.features().ids().get(row) + Arrays.toString(data.candidates().row(row));
      digest.update(line.getBytes(StandardCharsets.UTF_8));
    }
    return HexFormat.of().formatHex(digest.digest(), 0, 12);
  }
}
