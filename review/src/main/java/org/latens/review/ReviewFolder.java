package org.latens.review;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.latens.core.InputException;
import org.latens.core.Message;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.TaggedData;
import org.latens.core.internal.Names;
import org.latens.export.ResultFolder;
import org.latens.export.internal.Amend;
import org.latens.export.internal.Fingerprint;
import org.latens.labels.Evidence;
import org.latens.labels.Gold;
import org.latens.labels.Verdicts;

/**
 * The folder of a cleaning's results, seen as the keeper of its verdicts. Its journal holds them
 * all, whether they come from the app, from an edited sheet or through this class. Several threads
 * and processes may use one folder at once.
 *
 * <pre>{@code
 * ReviewFolder folder = ReviewFolder.open(Path.of("out"), data, monitor);
 * Cleaner cleaner = Cleaner.defaults().withVerdicts(folder.verdicts()).withGold(folder.gold());
 * folder.write(ResultFolder.of(cleaner.clean(data)));
 * }</pre>
 */
public final class ReviewFolder {
  /** Held while the sheets are read or replaced, and taken before the journal. */
  private static final String SHEETS_LOCK = ".latens.lock";

  static final String EVIDENCE = "evidence.bin";

  private final Path folder;
  private final RowIdentity identity;
  private final Monitor monitor;
  private final Journal journal;
  private final OwnSheets sheets;
  private volatile Standing standing = new Standing(Ledger.EMPTY, Set.of());
  private volatile List<Object> sheetsStamp = List.of();
  private volatile Map<String, String> absorbed = Map.of();

  private ReviewFolder(Path folder, TaggedData data, Monitor monitor) {
    this.folder = folder;
    this.identity = new RowIdentity(data);
    this.monitor = monitor;
    this.journal = new Journal(folder);
    this.sheets = new OwnSheets(folder, identity, monitor);
  }

  /**
   * Reads a folder's verdicts, and records those that were typed into its sheets. The folder need
   * not exist. Verdicts on a row that is another one now are set aside with a notice. If rows
   * without ids have moved, or most rows are others, it throws an InputException.
   */
  public static ReviewFolder open(Path folder, TaggedData data, Monitor monitor)
      throws IOException {
    ReviewFolder opened = new ReviewFolder(folder, data, monitor);
    if (Files.isDirectory(folder)) {
      opened.carryOver();
    }
    return opened;
  }

  /** The verdicts as they stood at the opening, or at the last change through this object. */
  public Verdicts verdicts() {
    return standing.verdicts();
  }

  /** The rows of the random audit, as they stood at the same time. */
  public Gold gold() {
    return standing.gold();
  }

  /** Records the verdicts of a {@link VerdictFile}, which win a conflict. */
  public void add(Path verified) throws IOException {
    Sheet sheet = SheetReader.read(verified, identity, monitor);
    List<Sheet.Line> said =
        sheet.lines().stream().filter(line -> line.answer() != Answer.NONE).toList();
    if (!sheets.include(verified)) {
      Map<String, Fingerprint> rows = SheetOrigin.rowsOf(sheet, identity, folder);
      if (!said.isEmpty()
          && said.stream().noneMatch(line -> identity.knows(line.id(), line.label()))
          && verdicts().isEmpty()) {
        throw new InputException(
            "no verdict names both a row and a label of this data; the verdicts' ids are %s, and the data's are %s"
                .formatted(
                    Names.quote(List.copyOf(rows.keySet())),
                    Names.quote(identity.data().features().ids())));
      }
      Set<String> strangers = standing.strangers();
      String name = String.valueOf(verified.getFileName());
      // A copy of a sheet must not pass for the sheet.
      String source = sheet.isPrinted() ? verified.toAbsolutePath().normalize().toString() : name;
      commit(verified, now -> new Edits(now, source).inGiven(sheet, rows, monitor));
      if (!strangers.containsAll(standing.strangers())) {
        noteStrangers();
      }
    }
    monitor.notice(Notice.routine("verdicts", "Read %s verdicts from %s.", said.size(), verified));
  }

  /** Records verdicts, which replace any earlier ones on the same tags. */
  public void add(Verdicts verdicts) throws IOException {
    List<Entry.Change> changes = new ArrayList<>();
    for (String id : verdicts.ids()) {
      Map<String, Answer> said = new LinkedHashMap<>();
      verdicts.row(id).forEach((label, isTrue) -> said.put(label, Answer.of(isTrue)));
      changes.add(new Entry.Change(Entry.Change.LIBRARY, id, identity.now(id), said, null));
    }
    record(now -> changes);
  }

  /**
   * Records random rows with all their true tags. A row that this method has recorded before with
   * the same tags is passed over, so that later corrections stand.
   */
  public void add(Gold gold) throws IOException {
    List<String> tags =
        gold.ids().stream().flatMap(id -> gold.tags(id).stream()).distinct().toList();
    requireAny(
        Message.of("row of `gold`"), List.copyOf(gold.ids()), identity.data().features().ids());
    requireAny(Message.of("tag of `gold`"), tags, identity.data().candidates().names());
    record(now -> new Edits(now, Entry.Change.GOLD).inGold(gold, identity));
  }

  /**
   * Records the verdicts that a column of the data holds, in place of those that it held before.
   * What anyone has said of a tag in another way stands.
   */
  public void addFromData(Verdicts verdicts) throws IOException {
    if (!verdicts.isEmpty() || !verdicts().isEmpty()) {
      record(now -> new Edits(now, Entry.Change.COLUMN).inColumn(verdicts, identity));
    }
  }

  /** Records that a tag has no verdict after all. */
  public void withdraw(String id, String label) throws IOException {
    Map<String, Answer> said = Map.of(label, Answer.NONE);
    record(
        now ->
            now.row(id).answer(label) == Answer.NONE
                ? List.of()
                : List.of(
                    new Entry.Change(Entry.Change.LIBRARY, id, now.row(id).row(), said, null)));
  }

  /**
   * Writes the result of a cleaning that was given {@link #verdicts()} and {@link #gold()}.
   * Verdicts that have reached the folder since then stay, for the next cleaning.
   */
  public void write(ResultFolder result) throws IOException {
    write(result, standing);
  }

  /** Also keeps the cleaning's evidence, so that a {@link ReviewApp} need not train again. */
  public void write(ResultFolder result, Evidence evidence) throws IOException {
    write(withEvidence(result, evidence));
  }

  static ResultFolder withEvidence(ResultFolder result, Evidence evidence) {
    return Amend.withFile(result, EVIDENCE, evidence.withoutTagger()::save);
  }

  void write(ResultFolder result, Standing used) throws IOException {
    ResultFolder complete =
        Amend.withFile(result, RowChecks.FILE, out -> RowChecks.write(identity.data(), out));
    try (FolderLock unused = FolderLock.on(folder, SHEETS_LOCK)) {
      for (Map.Entry<String, String> sheet : absorbed.entrySet()) {
        complete = Amend.withAbsorbed(complete, sheet.getKey(), sheet.getValue());
      }
      try {
        absorbSheets();
      } catch (InputException e) {
        // The writing keeps a copy of the sheet, so a slip in it need not cost the whole run.
        monitor.notice(
            Notice.warning(
                "A sheet that was saved during this run was not read: %s", Message.from(e)));
      }
      complete.writeTo(folder);
      Entry written = new Entry.Written(used.ledger().size());
      synchronized (this) {
        standing = resolve(journal.update(now -> now.size() == 0 ? List.of() : List.of(written)));
      }
    }
  }

  Path path() {
    return folder;
  }

  RowIdentity identity() {
    return identity;
  }

  Standing standing() {
    return standing;
  }

  /** Takes in what other processes have recorded, and what was typed into the sheets. */
  void refresh() throws IOException {
    try (FolderLock unused = FolderLock.on(folder, SHEETS_LOCK)) {
      Map<String, String> read = absorbSheets();
      absorbed = read.isEmpty() ? absorbed : read;
    }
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
    standing = new Standing(after, strangers);
    return standing;
  }

  /** What no cleaning would accept must not reach the journal, from which it never goes. */
  private static void requireAny(Message kind, List<String> given, List<String> known) {
    if (!given.isEmpty() && Collections.disjoint(new HashSet<>(known), given)) {
      throw InputException.of(
          "no %s is in the data; it has %s, and the data has %s",
          kind, Names.quote(given), Names.quote(known));
    }
  }

  private void carryOver() throws IOException {
    refresh();
    identity.requireSameTable(folder, standing.ledger().rows(), standing.strangers());
    noteStrangers();
    List<Entry.Change> edited = new ArrayList<>();
    record(
        now -> {
          edited.clear();
          for (String id : now.ledger().rows().keySet()) {
            Fingerprint row = identity.now(id);
            if (identity.row(id) >= 0 && !now.row(id).isBlank() && !now.row(id).row().equals(row)) {
              edited.add(new Entry.Change(Entry.Change.DATA, id, row, Map.of(), null));
            }
          }
          return edited;
        });
    if (!verdicts().isEmpty()) {
      monitor.notice(
          Notice.choice(
              "Carried over %d verdicts from %s.%s",
              verdicts().size(),
              folder,
              edited.isEmpty()
                  ? ""
                  : " The values or tags of %d of their rows have changed since."
                      .formatted(edited.size())));
    }
  }

  /** Returns the digests of the sheets that it read and that hold nothing but verdicts. */
  private Map<String, String> absorbSheets() throws IOException {
    List<Object> stamp = sheets.stamp();
    if (stamp.equals(sheetsStamp)) {
      record(now -> List.of());
      return Map.of();
    }
    OwnSheets.Reading reading = sheets.read();
    commit(folder, reading.edits());
    sheetsStamp = stamp;
    return reading.verdictsOnly();
  }

  /** Records changes from a file, unless they turn out to be about other rows. */
  private synchronized void commit(Path source, Function<Standing, List<Entry.Change>> changes)
      throws IOException {
    standing =
        resolve(
            journal.update(
                ledger -> {
                  Standing now = resolve(ledger);
                  return now.placed(admitted(source, changes.apply(now), now));
                }));
  }

  /** A change on a row that is another one now is kept, unless that one has verdicts of its own. */
  private List<Entry.Change> admitted(Path source, List<Entry.Change> changes, Standing now) {
    Standing alone = resolve(Ledger.EMPTY.with(changes));
    identity.requireSameTable(source, alone.ledger().rows(), alone.strangers());
    List<String> clashing =
        alone.strangers().stream().filter(id -> !now.row(id).isBlank()).toList();
    if (!clashing.isEmpty()) {
      monitor.notice(
          Notice.warning(
              "%s: the verdicts on rows %s are not used, since those have other values or tags now.",
              source, Names.quote(clashing)));
    }
    return changes.stream().filter(change -> !clashing.contains(change.id())).toList();
  }

  private Standing resolve(Ledger ledger) {
    Standing known = standing;
    return ledger.equals(known.ledger())
        ? known
        : new Standing(ledger, identity.strangers(ledger.rows(), () -> RowChecks.in(folder)));
  }

  private void noteStrangers() {
    if (!standing.strangers().isEmpty()) {
      monitor.notice(
          Notice.warning(
              "The verdicts on rows %s are set aside in %s, since those have other values or"
                  + " tags now.",
              Names.quote(List.copyOf(standing.strangers())), Journal.FILE));
    }
  }
}
