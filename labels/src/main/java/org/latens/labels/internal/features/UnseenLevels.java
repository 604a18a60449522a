package org.latens.labels.internal.features;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.internal.Names;

/** Counts, batch by batch, the categories that a model does not know. */
public final class UnseenLevels {
  private static final int MOST_EXAMPLES = 3;

  private static final class Tally {
    final Set<String> examples = new LinkedHashSet<>();
    long values;
    long unseen;
  }

  private final List<Levels> categories;
  private final List<Tally> tallies;

  UnseenLevels(List<Levels> categories) {
    this.categories = categories;
    this.tallies = categories.stream().map(category -> new Tally()).toList();
  }

  public void add(Features features) {
    Map<String, Column.Text> columns = Encoder.wordsByName(features);
    for (int k = 0; k < categories.size(); k++) {
      Column.Text column = columns.get(categories.get(k).name());
      Tally tally = tallies.get(k);
      for (int row = 0; column != null && row < column.rows(); row++) {
        String value = column.get(row);
        tally.values += value == null ? 0 : 1;
        if (value != null && Collections.binarySearch(categories.get(k).levels(), value) < 0) {
          tally.unseen++;
          if (tally.examples.size() < MOST_EXAMPLES) {
            tally.examples.add(value);
          }
        }
      }
    }
  }

  public void report(Monitor monitor) {
    for (int k = 0; k < categories.size(); k++) {
      Tally tally = tallies.get(k);
      if (tally.unseen > 0) {
        monitor.notice(
            Notice.warning(
                "%d of %d values of \"%s\" were not seen in training, or too rarely to learn,"
                    + " such as %s; they count as missing",
                tally.unseen,
                tally.values,
                categories.get(k).name(),
                Names.quote(List.copyOf(tally.examples))));
      }
    }
  }
}
