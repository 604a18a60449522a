package org.latens.review;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.internal.Names;

/** Puts changes into a folder's journal, and keeps what that then says of the data at hand. */
final class Recorder {
  private final Path folder;
  private final RowIdentity identity;
  private final Monitor monitor;
  private final Journal journal;
  private volatile Standing standing;

  Recorder(Path folder, RowIdentity identity, Monitor monitor) {
    this.folder = folder;
    this.identity = identity;
    this.monitor = monitor;
    this.journal = new Journal(folder, identity.labels());
    this.standing = new Standing(identity, Ledger.EMPTY, Set.of());
  }

  Standing standing() {
    return standing;
  }

  /** Records changes that were made on the rows as they are now. */
  synchronized Standing record(Function<Standing, List<Entry.Change>> changes) throws IOException {
    Set<String> strangers = new HashSet<>();
    Ledger after =
        journal.update(
            ledger -> {
              Standing now = resolve(ledger);
              List<Entry.Change> placed = now.placed(changes.apply(now));
              strangers.addAll(now.strangers());
              placed.forEach(change -> strangers.remove(change.id()));
              return placed;
            });
    standing = new Standing(identity, after, strangers);
    return standing;
  }

  /** Records that the sheets now show {@code used}. A folder without verdicts needs no journal. */
  synchronized void recordWriting(Standing used) throws IOException {
    Entry written = new Entry.Written(used.ledger().size());
    standing = resolve(journal.update(now -> now.size() == 0 ? List.of() : List.of(written)));
  }

  /**
   * Records all the changes from a file or none, unless they turn out to be about other rows. The
   * notices that {@code changes} gives are passed on once the changes are on disk.
   */
  synchronized void commit(
      Path source, BiFunction<Standing, Monitor, List<Entry.Change>> changes) throws IOException {
    List<Notice> notices = new ArrayList<>();
    standing =
        resolve(
            journal.update(
                ledger -> {
                  notices.clear();
                  Standing now = resolve(ledger);
                  Monitor heard = notices::add;
                  return now.placed(admitted(source, changes.apply(now, heard), now, heard));
                }));
    notices.forEach(monitor::notice);
  }

  /** Refuses the data if the journal, with these changes in it, would be about other rows. */
  void requireSameTable(Standing now, List<Entry.Change> changes) {
    List<Entry.Change> taken = now.placed(admitted(folder, changes, now, Monitor.SILENT));
    Standing after = resolve(now.ledger().with(taken));
    identity.requireSameTable(folder, after.ledger().rows(), after.strangers());
  }

  /** A change on a row that is another one now is kept, unless that one has verdicts of its own. */
  private List<Entry.Change> admitted(
      Path source, List<Entry.Change> changes, Standing now, Monitor heard) {
    Standing alone = resolve(Ledger.EMPTY.with(changes));
    identity.requireSameTable(source, alone.ledger().rows(), alone.strangers());
    List<String> clashing =
        alone.strangers().stream().filter(id -> !now.row(id).isBlank()).toList();
    if (!clashing.isEmpty()) {
      heard.notice(
          Notice.warning(
              "New verdicts on rows %s are not used, since those have other values or tags now.",
              Names.quote(clashing)));
    }
    return changes.stream().filter(change -> !clashing.contains(change.id())).toList();
  }

  private Standing resolve(Ledger ledger) {
    Standing known = standing;
    return ledger.equals(known.ledger())
        ? known
        : new Standing(
            identity, ledger, identity.strangers(ledger.rows(), () -> Printout.rowsIn(folder)));
  }

}
