package org.latens.review;

import java.util.List;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.internal.Names;

/** Tells the user how much of a folder's journal holds for the data at hand. */
record CarryOver(Standing standing, Monitor monitor) {
  void noteStrangers() {
    if (!standing.strangers().isEmpty()) {
      monitor.notice(
          Notice.warning(
              "The verdicts on rows %s are set aside in %s, since those have other values or"
                  + " tags now.",
              Names.quote(List.copyOf(standing.strangers())), Journal.FILE));
    }
  }

  void noteUnjudged() {
    List<String> ids =
        standing.ledger().rows().keySet().stream()
            .filter(id -> standing.ledger().row(id).scope() == Scope.AUDIT)
            .filter(id -> !standing.unjudged(id).isEmpty())
            .toList();
    List<String> labels =
        ids.stream().flatMap(id -> standing.unjudged(id).stream()).distinct().toList();
    if (!ids.isEmpty()) {
      monitor.notice(
          Notice.warning(
              "%d audit rows (%s) were checked before they or the data had %s. Their verdicts stand, but they do not count towards the shares until you check them again, in %s or the app.",
              ids.size(), Names.quote(ids), Names.quote(labels), AuditSheet.FILE));
    }
  }

  /** {@code edited} counts the rows that have changed and were known again. */
  void noteVerdicts(int edited) {
    if (!standing.verdicts().isEmpty()) {
      monitor.notice(
          Notice.choice(
              "Carried over %d verdicts from the folder.%s",
              standing.verdicts().size(),
              edited == 0
                  ? ""
                  : " The values or tags of %d of their rows have changed since."
                      .formatted(edited)));
    } else if (!standing.all().isEmpty()) {
      monitor.notice(
          Notice.warning(
              "None of the folder's %d verdicts names both a row and a label of this data. They are set aside in %s, and count again if those return.",
              standing.all().size(), Journal.FILE));
    }
  }
}
