package org.latens.review;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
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
import org.latens.io.internal.Words;
import org.latens.io.internal.labelstudio.Checks;
import org.latens.labels.Cleaner;
import org.latens.labels.Evidence;
import org.latens.labels.Gold;
import org.latens.labels.Tagger;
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
  private static final String MODEL = "model.latens";

  private final Path folder;
  private final RowIdentity identity;
  private final Monitor monitor;
  private final Recorder recorder;
  private final OwnSheets sheets;
  private final Set<Notice> straysNamed = ConcurrentHashMap.newKeySet();
  private volatile Map<String, String> absorbed = Map.of();

  private ReviewFolder(Path folder, TaggedData data, Monitor monitor) {
    this.folder = folder;
    this.identity = new RowIdentity(data);
    this.monitor = monitor;
    this.recorder = new Recorder(folder, identity, monitor);
    this.sheets = new OwnSheets(folder, identity, monitor, recorder);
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
    return current().verdicts();
  }

  /**
   * The rows of the random audit, as they stood at the same time. A row is left out while a label
   * that came after its check has no verdict on it.
   */
  public Gold gold() {
    return current().gold();
  }

  /** Whether a file is this folder's own audit sheet, whose rows {@link #open} has taken up. */
  public boolean isAuditSheet(Path file) throws IOException {
    return sheets.include(file, List.of(AuditSheet.FILE));
  }

  /** Records the verdicts of a {@link VerdictFile}, which win a conflict. */
  public void add(Path verified) throws IOException {
    Sheet sheet = SheetReader.read(verified, identity, monitor);
    List<Sheet.Line> said =
        sheet.lines().stream().filter(line -> line.answer() != Answer.NONE).toList();
    String name = String.valueOf(verified.getFileName());
    if (!sheets.include(verified, List.of(Sheet.REVIEW, Sheet.MISSING))) {
      Map<String, Fingerprint> rows = SheetOrigin.rowsOf(sheet, identity, folder);
      if (said.stream().noneMatch(line -> identity.knows(line.id(), line.label()))) {
        requireEarlierVerdicts(said.stream().map(Sheet.Line::id).distinct().toList());
      }
      Set<String> changedRows = current().changedRows();
      // A copy of a sheet must not pass for the sheet.
      String file = sheet.isPrinted() ? verified.toAbsolutePath().normalize().toString() : name;
      String source = sheet.columns().equals(Checks.COLUMNS) ? Entry.Change.LABEL_STUDIO : file;
      recorder.commit(verified, List.of(now -> new Edits(now, source).inGiven(sheet, rows)), false);
      if (!changedRows.containsAll(current().changedRows())) {
        new CarryOver(current(), monitor).noteChangedRows();
      }
    }
    monitor.notice(
        Notice.routine("verdicts", "Read %s from %s.", Words.count(said.size(), "verdict"), name));
  }

  /** Records verdicts, which replace any earlier ones on the same tags. */
  public void add(Verdicts verdicts) throws IOException {
    if (!identity.knowsAny(verdicts)) {
      requireEarlierVerdicts(List.copyOf(verdicts.ids()));
    }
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
   * the same tags is passed over, so that later corrections stand. A row with a tag that is no
   * label of the data is left out, with a notice.
   */
  public void add(Gold gold) throws IOException {
    add(gold, Set.of());
  }

  /**
   * As {@link #add(Gold)}, for data that was cut to some of its labels.
   *
   * @param setAside the others, as {@code LabelFile.labelsSetAside()} gives them
   */
  public void add(Gold gold, Set<String> setAside) throws IOException {
    List<String> tags =
        gold.ids().stream().flatMap(id -> gold.tags(id).stream()).distinct().toList();
    requireAny(
        Message.of("row of `gold`"), List.copyOf(gold.ids()), identity.data().features().ids());
    requireAny(Message.of("tag of `gold`"), tags, identity.data().candidates().names());
    recorder.commit(
        folder, List.of(now -> new Edits(now, Entry.Change.GOLD).inGold(gold, setAside)), false);
  }

  /**
   * Records the verdicts that a column of the data holds, in place of those that it held before.
   * What anyone has said of a tag in another way stands.
   */
  public void addFromData(Verdicts verdicts) throws IOException {
    if (!verdicts.isEmpty() || !verdicts().isEmpty()) {
      record(now -> new Edits(now, Entry.Change.COLUMN).inColumn(verdicts));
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
    write(result, current());
  }

  /** The folder's {@link #evidence()}, with its tagger if that is there. */
  public Optional<Evidence> evidenceWithTagger() {
    return evidence().map(saved -> read(MODEL, Tagger::load).map(saved::withTagger).orElse(saved));
  }

  /**
   * For {@link Cleaner#withEarlier}, which decides whether it can be reused. Empty if there is
   * none, if it is damaged, or if it is for other ids or tags.
   */
  public Optional<Evidence> evidence() {
    return read(EVIDENCE, in -> Evidence.load(in, identity.data()));
  }

  private interface Reader<T> {
    T read(InputStream in) throws IOException;
  }

  private <T> Optional<T> read(String name, Reader<T> reader) {
    try (InputStream in = Files.newInputStream(folder.resolve(name))) {
      return Optional.of(reader.read(in));
    } catch (IOException | InputException absentOrUnfit) {
      return Optional.empty();
    }
  }

  /**
   * Also keeps the cleaning's evidence, so that a later one or a {@link ReviewApp} can reuse it.
   */
  public void write(ResultFolder result, Evidence evidence) throws IOException {
    write(withEvidence(result, evidence));
  }

  static ResultFolder withEvidence(ResultFolder result, Evidence evidence) {
    return Amend.withFile(result, EVIDENCE, evidence.withoutTagger()::save);
  }

  void write(ResultFolder result, CurrentVerdicts used) throws IOException {
    ResultFolder complete =
        Amend.withFile(
            result, SheetSnapshot.ROWS, out -> SheetSnapshot.writeRows(identity.data(), out));
    try (FolderLock unused = FolderLock.on(folder, SHEETS_LOCK)) {
      for (Map.Entry<String, String> sheet : absorbed.entrySet()) {
        complete = Amend.withAbsorbed(complete, sheet.getKey(), sheet.getValue());
      }
      try {
        if (sheets.wereSavedSinceLastSeen()) {
          sheets.absorb(false);
        }
        record(now -> List.of());
      } catch (InputException e) {
        // The writing keeps a copy of the sheet, so a typo in it need not cost the whole run.
        monitor.notice(
            Notice.warning(
                "A sheet that was saved during this run was not read: %s",
                Message.from(e).replace(folder + File.separator, "")));
      }
      complete.withNotices(nameStraySheets()).writeTo(folder);
      sheets.markAsSeen();
      recorder.recordWriting(used);
    }
  }

  Path path() {
    return folder;
  }

  RowIdentity identity() {
    return identity;
  }

  CurrentVerdicts current() {
    return recorder.current();
  }

  CurrentVerdicts record(Function<CurrentVerdicts, List<Entry.Change>> changes) throws IOException {
    return recorder.record(changes);
  }

  /** Takes in what other processes have recorded, and what was typed into the sheets. */
  void refresh() throws IOException {
    refresh(false);
  }

  /** Warns, once each, of other tables in the folder whose verdicts are not used. */
  List<Notice> nameStraySheets() throws IOException {
    List<Notice> notices = StraySheets.in(folder, sheets, current());
    notices.stream().filter(straysNamed::add).forEach(monitor::notice);
    return notices;
  }

  /** What no cleaning would accept must not reach the journal, from which it never goes. */
  private static void requireAny(Message kind, List<String> given, List<String> known) {
    if (!given.isEmpty() && Collections.disjoint(new HashSet<>(known), given)) {
      throw InputException.of(
          "no %s is in the data; it has %s, and the data has %s; spell them as the data does",
          kind, Names.quote(given), Names.quote(known));
    }
  }

  /** Verdicts of which none fits are a mistake, unless they join others that do. */
  private void requireEarlierVerdicts(List<String> ids) {
    if (!ids.isEmpty() && verdicts().isEmpty()) {
      throw InputException.of(
          "no verdict names both a row and a label of this data; the verdicts' ids are %s, and the data's are %s; spell the ids and labels as the data does",
          Names.quote(ids), Names.quote(identity.data().features().ids()));
    }
  }

  private void refresh(boolean isOpening) throws IOException {
    try (FolderLock unused = FolderLock.on(folder, SHEETS_LOCK)) {
      if (isOpening || sheets.wereSavedSinceLastSeen()) {
        absorbed = sheets.absorb(isOpening);
      } else {
        record(now -> List.of());
      }
    }
  }

  private void carryOver() throws IOException {
    refresh(true);
    List<Entry.Change> edited = new ArrayList<>();
    record(
        now -> {
          edited.clear();
          for (String id : now.journalState().rows().keySet()) {
            Fingerprint row = identity.now(id);
            if (identity.row(id) >= 0 && !now.row(id).isBlank() && !now.row(id).row().equals(row)) {
              edited.add(new Entry.Change(Entry.Change.DATA, id, row, Map.of(), null));
            }
          }
          return edited;
        });
    CarryOver carried = new CarryOver(current(), monitor);
    carried.noteChangedRows();
    carried.noteUnjudged();
    carried.noteVerdicts(edited.size());
  }
}
