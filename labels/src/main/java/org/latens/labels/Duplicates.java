package org.latens.labels;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.labels.internal.data.Groups;
import org.latens.labels.internal.features.Copies;
import org.latens.labels.internal.features.Signature;
import org.latens.labels.internal.features.Signatures;

/**
 * The rows whose features are equal or nearly equal. Training and cleaning hold each such group out
 * together. Rows so plain that they may agree by chance, such as empty ones, are not counted.
 * Immutable.
 */
public final class Duplicates {
  /**
   * Two or more rows.
   *
   * @param rows their positions in the data, in ascending order
   * @param equal whether all their features are the same, and not only nearly so
   * @param disputed the labels that some of them have and others lack
   */
  public record Group(List<Integer> rows, boolean equal, List<String> disputed) {
    public Group {
      rows = List.copyOf(rows);
      disputed = List.copyOf(disputed);
    }
  }

  private final List<Group> groups;

  private Duplicates(List<Group> groups) {
    this.groups = groups;
  }

  public static Duplicates of(TaggedData data, Run run) {
    Features features = data.features();
    Signatures signatures = new Signatures(features, data.rows());
    Groups copies = Copies.find(features, signatures, run.threads());
    List<Group> groups = new ArrayList<>();
    for (int group = 0; group < copies.count(); group++) {
      if (copies.size(group) > 1) {
        int[] rows = copies.members(group);
        Signature first = signatures.of(features, rows[0]);
        boolean equal =
            Arrays.stream(rows)
                .skip(1)
                .allMatch(row -> signatures.of(features, row).isEqualTo(first));
        groups.add(
            new Group(
                Arrays.stream(rows).boxed().toList(), equal, disputed(data.candidates(), rows)));
      }
    }
    return new Duplicates(List.copyOf(groups));
  }

  private static List<String> disputed(LabelSets tags, int[] rows) {
    return Arrays.stream(rows)
        .flatMap(row -> Arrays.stream(tags.row(row)))
        .distinct()
        .sorted()
        .filter(label -> !Arrays.stream(rows).allMatch(row -> tags.contains(row, label)))
        .mapToObj(tags.names()::get)
        .toList();
  }

  /** In the order of their first rows. */
  public List<Group> groups() {
    return groups;
  }

  Map<String, Object> summary() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("groups", groups.size());
    fields.put("rows", groups.stream().mapToInt(group -> group.rows().size()).sum());
    fields.put(
        "groups_that_disagree",
        groups.stream().filter(group -> !group.disputed().isEmpty()).count());
    return fields;
  }
}
