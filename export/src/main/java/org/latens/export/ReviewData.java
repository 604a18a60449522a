package org.latens.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.latens.core.Column;
import org.latens.core.LabelSets;
import org.latens.core.TaggedData;
import org.latens.core.internal.Names;
import org.latens.core.internal.Originals;
import org.latens.labels.Cleaning;
import org.latens.labels.Verdicts;

/**
 * The report's review table, as one array for each column. A tag's row is a position in {@code
 * ids}, {@code checks} and {@code contents}. The given tags come first, then the missing ones.
 */
final class ReviewData {
  /** The table holds this many given tags, and beyond them only verdicts and suggested rows. */
  static final int MOST_TAGS = 300_000;

  private static final int MOST_MISSING = 20_000;
  private static final int MOST_ADVISED = 10_000;

  private ReviewData() {}

  static Map<String, Object> of(Cleaning cleaning, List<Column.Text> others) {
    TaggedData data = cleaning.data();
    Set<Integer> suggested =
        cleaning.suggestions().stream().map(Cleaning.Suggestion::row).collect(Collectors.toSet());
    Map<String, Integer> labels = Names.positions(data.candidates().names());
    ToIntFunction<Cleaning.Tag> label = tag -> labels.getOrDefault(tag.label(), -1);
    Predicate<Cleaning.Tag> isGiven =
        tag -> data.candidates().contains(tag.row(), label.applyAsInt(tag));
    List<Cleaning.Tag> listed = shown(cleaning.tags(), MOST_TAGS, suggested);
    List<Cleaning.Tag> given = listed.stream().filter(isGiven).toList();
    // A tag that a verdict has added is in both lists, and stays where the reader marked it.
    List<Cleaning.Tag> missing =
        Stream.concat(
                listed.stream().filter(isGiven.negate()),
                shown(cleaning.missing(), MOST_MISSING, Set.of()).stream()
                    .filter(tag -> !tag.verdict().orElse(false)))
            .toList();
    List<Cleaning.Tag> tags = new ArrayList<>(given);
    tags.addAll(missing);

    // The rows that a reader meets first, in any list, are the ones with room for their content.
    Map<Integer, Integer> rows = new LinkedHashMap<>();
    cleaning.suggestions().forEach(next -> rows.putIfAbsent(next.row(), rows.size()));
    for (int k = 0; k < tags.size(); k++) {
      for (List<Cleaning.Tag> list : List.of(given, missing)) {
        if (k < list.size()) {
          rows.putIfAbsent(list.get(k).row(), rows.size());
        }
      }
    }
    // A mark from an earlier run may be on a row of which this run lists no tag.
    for (int row = 0; row < data.rows() && rows.size() < MOST_TAGS; row++) {
      rows.putIfAbsent(row, rows.size());
    }
    ReviewContents contents = new ReviewContents(data, others, rows.keySet());
    String key = key(data);
    LabelSets corrected = cleaning.corrected();
    return new Fields()
        .put("key", key)
        .put("run", key + cleaning.verdicts().hashCode())
        .put("ids", rows.keySet().stream().map(data.features().ids()::get).toList())
        .put("checks", contents.checks)
        .put("contents", contents.fields)
        .put("numberNames", contents.numberNames())
        .put("given", given.size())
        .put(
            "isCut",
            listed.size() < cleaning.tags().size() || cleaning.missing().size() > MOST_MISSING)
        .put("row", tags.stream().map(tag -> rows.get(tag.row())).toList())
        .put("label", tags.stream().map(tag -> labels.get(tag.label())).toList())
        .put(
            "probability",
            tags.stream().mapToDouble(tag -> Numbers.probability(tag.probability())).toArray())
        .put("verdict", tags.stream().map(t -> t.verdict().map(Csv::yesOrNo).orElse("")).toList())
        .put(
            "unjudged",
            positions(given, tag -> !cleaning.isJudged(tag.row(), label.applyAsInt(tag))))
        .put(
            "changed",
            positions(
                tags,
                tag -> isGiven.test(tag) != corrected.contains(tag.row(), label.applyAsInt(tag))))
        .put("advice", advice(cleaning, given))
        .put("suggested", IntStream.range(0, suggested.size()).toArray())
        .put("unused", lines(cleaning.unusedVerdicts()))
        .toMap();
  }

  private static int[] positions(List<Cleaning.Tag> tags, Predicate<Cleaning.Tag> test) {
    return IntStream.range(0, tags.size()).filter(k -> test.test(tags.get(k))).toArray();
  }

  /** For the first doubtful tags: the reason and, if there is one, the replacement. */
  private static List<List<Object>> advice(Cleaning cleaning, List<Cleaning.Tag> given) {
    Advice advice = new Advice(cleaning);
    return given.stream()
        .limit(MOST_ADVISED)
        .takeWhile(tag -> tag.probability() < Math.max(0.5, cleaning.cut()))
        .map(
            tag ->
                advice
                    .replacement(tag)
                    .map(
                        other ->
                            List.<Object>of(
                                advice.reason(tag),
                                other.label(),
                                Numbers.probability(other.probability())))
                    .orElseGet(() -> List.of(advice.reason(tag))))
        .toList();
  }

  private static List<Cleaning.Tag> shown(List<Cleaning.Tag> tags, int most, Set<Integer> rows) {
    List<Cleaning.Tag> shown = new ArrayList<>();
    for (Cleaning.Tag tag : tags) {
      if (shown.size() < most || tag.verdict().isPresent() || rows.contains(tag.row())) {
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

  /** A digest of the ids and tags. The reports of release 0.1.0 stored their marks under it. */
  private static String key(TaggedData data) {
    MessageDigest digest = Originals.sha256();
    digest.update(data.candidates().names().toString().getBytes(UTF_8));
    for (int row = 0; row < data.rows(); row++) {
      String line = data.features().ids().get(row) + Arrays.toString(data.candidates().row(row));
      digest.update(line.getBytes(UTF_8));
    }
    return HexFormat.of().formatHex(digest.digest(), 0, 12);
  }
}
