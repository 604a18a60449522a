package org.latens.export;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.export.internal.AuditStamp;
import org.latens.export.internal.Fingerprint;
import org.latens.io.internal.CsvWriter;
import org.latens.labels.Cleaning;
import org.latens.labels.Gold;

/** audit.csv: rows in random order, with their tags as the checks so far leave them. */
record AuditTable(Cleaning cleaning, Excerpts excerpts) {
  static final List<String> COLUMNS = List.of("id", "tags", "checked", "text", AuditStamp.COLUMN);

  /** The sheet has this many rows besides the checked ones. */
  private static final int ROWS_TO_AUDIT = 1000;

  /** Gold rows stay on the sheet even if the data has lost them. */
  void write(CsvWriter csv) throws IOException {
    Features features = cleaning.data().features();
    String labels = AuditStamp.codeOfAll(cleaning.data().candidates().names());
    Map<Integer, Map<String, Boolean>> verdicts = verdictsByRow();
    Gold gold = cleaning.gold();
    Set<String> left = new LinkedHashSet<>(gold.ids());
    int unchecked = 0;
    for (int row : cleaning.auditOrder()) {
      String id = features.ids().get(row);
      boolean isGold = left.remove(id);
      if (isGold || unchecked++ < ROWS_TO_AUDIT) {
        List<String> tags =
            isGold ? List.copyOf(gold.tags(id)) : tags(row, verdicts.getOrDefault(row, Map.of()));
        AuditStamp stamp = AuditStamp.of(isGold, Fingerprint.check(features, row), labels, tags);
        csv.text(id).text(Csv.tagList(tags)).text(isGold ? "yes" : "");
        csv.text(excerpts.longer(row)).text(stamp.text()).endRow();
      }
    }
    for (String id : left) {
      List<String> tags = List.copyOf(gold.tags(id));
      csv.text(id).text(Csv.tagList(tags)).text("yes").text("");
      csv.text(AuditStamp.of(true, "", labels, tags).text()).endRow();
    }
  }

  private List<String> tags(int row, Map<String, Boolean> verdicts) {
    LabelSets given = cleaning.data().candidates();
    return Stream.concat(
            Arrays.stream(given.row(row)).mapToObj(given.names()::get), verdicts.keySet().stream())
        .distinct()
        .filter(label -> verdicts.getOrDefault(label, true))
        .toList();
  }

  private Map<Integer, Map<String, Boolean>> verdictsByRow() {
    Map<Integer, Map<String, Boolean>> rows = new HashMap<>();
    for (Cleaning.Tag tag : cleaning.tags()) {
      tag.verdict()
          .ifPresent(
              isTrue ->
                  rows.computeIfAbsent(tag.row(), row -> new LinkedHashMap<>())
                      .put(tag.label(), isTrue));
    }
    return rows;
  }
}
