package org.latens.review;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.latens.export.internal.AuditStamp;
import org.latens.export.internal.Fingerprint;
import org.latens.review.Remarks.Kind;

/**
 * A folder's audit.csv. A checked line confirms the tags in it, and rejects only those that it
 * showed and that the person removed.
 */
final class AuditSheet implements OwnSheets.Filled {
  static final String FILE = "audit.csv";

  private static final Set<String> PRINTED_COLUMNS =
      Set.of("id", "tags", "checked", "text", AuditStamp.COLUMN);

  /** What a line says. The tags of an unchecked one say nothing. */
  private record Check(boolean isDone, Set<String> tags) {
    static final Check NONE = new Check(false, Set.of());

    static Check of(boolean isDone, Set<String> tags) {
      return isDone ? new Check(true, tags) : NONE;
    }
  }

  /**
   * What the journal knows of this sheet.
   *
   * @param taken the last change that it took from each row's line
   * @param audited the rows that it ever had in the audit
   */
  private record Past(
      Ledger written,
      Map<String, Entry.Change> taken,
      Set<String> takenSince,
      Set<String> audited) {}

  private final List<AuditLine> lines;
  private final RowIdentity identity;
  private final Printout printout;
  private final Set<String> labels;
  private final Map<String, String> labelByCode = new HashMap<>();
  private final Map<String, Set<String>> labelsByCode = new HashMap<>();
  private final Respelling respelling;
  private final boolean hasZeros;

  AuditSheet(List<AuditLine> lines, RowIdentity identity, Printout printout) {
    this.lines = lines;
    this.identity = identity;
    this.printout = printout;
    this.labels = new HashSet<>();
    for (Set<String> names : List.of(printout.labels(), identity.labels())) {
      labels.addAll(names);
      labelsByCode.put(AuditStamp.codeOfAll(names), names);
    }
    labels.forEach(label -> labelByCode.put(AuditStamp.code(label), label));
    this.respelling = new Respelling(List.copyOf(labels));
    this.hasZeros =
        lines.stream().anyMatch(line -> Respelling.hasSpareZeros(line.cells().get("tags")));
  }

  @Override
  public boolean hasNotes() {
    return lines.stream()
        .anyMatch(
            line ->
                !PRINTED_COLUMNS.containsAll(line.cells().columns())
                    || (line.cells().columns().contains(AuditStamp.COLUMN)
                        && !line.cells().get(AuditStamp.COLUMN).isEmpty()
                        && line.stamp().isEmpty()));
  }

  @Override
  public List<Entry.Change> edits(Standing standing, Remarks remarks) {
    Ledger ledger = standing.ledger();
    Map<String, Entry.Change> taken = new HashMap<>();
    ledger.changesBy(FILE).forEach(change -> taken.put(change.id(), change));
    Past past =
        new Past(
            ledger.asWritten(),
            taken,
            ids(ledger.typedInto(FILE).stream()),
            ids(ledger.changes().filter(change -> change.scope() == Scope.AUDIT)));
    Map<String, List<AuditLine>> byId = new LinkedHashMap<>();
    lines.forEach(line -> byId.computeIfAbsent(line.id(), id -> new ArrayList<>()).add(line));
    List<Entry.Change> changes = new ArrayList<>();
    byId.forEach(
        (id, same) -> {
          boolean isKnown =
              identity.row(id) >= 0 || printout.rows().containsKey(id) || past.audited.contains(id);
          if (isKnown && same.size() == 1 && same.get(0).ids().size() == 1) {
            edit(same.get(0), standing, past, remarks).ifPresent(changes::add);
            return;
          }
          for (AuditLine line : same) {
            if (line.isChecked() && !isKnown) {
              Respelling.requireUnshortened(line.cells());
            }
            if (line.isChecked() || !isAsPrinted(line)) {
              remarks.add(Kind.UNKNOWN_NAME, line.describe());
            }
          }
        });
    return changes;
  }

  private Optional<Entry.Change> edit(
      AuditLine line, Standing standing, Past past, Remarks remarks) {
    String id = line.id();
    Optional<AuditStamp> stamp = line.stamp();
    Optional<Fingerprint> row = rowSeen(id, stamp);
    boolean isJudged =
        past.audited.contains(id) && row.map(seen -> standing.isAbout(id, seen)).orElse(true);
    Check written = written(id, past.written.row(id), stamp.isPresent());
    Set<String> shown = shown(line, written);
    Set<String> tags = tags(line, shown);
    Entry.Change taken = past.taken.get(id);
    Cell<Check> cell =
        new Cell<>(
            Check.of(line.isChecked(), tags),
            stamp.map(then -> Check.of(then.isChecked(), shown)).orElse(written),
            written,
            taken == null ? null : Check.of(taken.scope() == Scope.AUDIT, confirmed(taken)),
            past.takenSince.contains(id));
    RowState state = standing.row(id);
    if (!line.isChecked() && !tags.equals(shown) && !tags.equals(standing.tags(id))) {
      remarks.add(Kind.UNMARKED, line.describe());
    }
    // A line from before the labels changed must not pass for the new check that is asked for.
    Optional<Set<String>> nameable =
        stamp.isEmpty()
            ? Optional.of(printout.labels())
            : Optional.ofNullable(labelsByCode.get(stamp.get().labels()));
    boolean isRepeated =
        nameable.isEmpty()
            && (cell.typed().equals(cell.printed()) || cell.typed().equals(cell.taken()));
    if (isJudged ? !cell.isEdit() || isRepeated : !line.isChecked()) {
      boolean isAudited = state.scope() == Scope.AUDIT;
      if (cell.isOlder() && isAudited && !cell.typed().equals(Check.of(true, standing.tags(id)))) {
        remarks.add(Kind.OLDER, line.describe());
      }
      return Optional.empty();
    }
    if (!line.isChecked()) {
      remarks.add(Kind.TAKEN_OUT, line.describe());
      return Optional.of(
          new Entry.Change(FILE, id, standing.ledger().row(id).row(), Map.of(), Scope.TAGS));
    }
    if (row.isEmpty()) {
      remarks.add(Kind.OTHER_ROW, line.describe());
      return Optional.empty();
    }
    List<String> unknown = tags.stream().filter(tag -> !isPlain(tag, line, shown)).toList();
    if (!unknown.isEmpty()) {
      remarks.add(Kind.UNKNOWN_NAME, line.describe(unknown));
      return Optional.empty();
    }
    Set<String> seen = new LinkedHashSet<>(shown);
    if (cell.printed().isDone() && !isJudged) {
      seen.addAll(printout.given(id, identity));
    }
    if (taken != null && cell.isTakenSince() && !cell.isOlder()) {
      seen.addAll(confirmed(taken));
    }
    seen.retainAll(nameable.orElse(labels));
    Map<String, Answer> said = new LinkedHashMap<>();
    seen.forEach(label -> said.put(label, Answer.NO));
    tags.forEach(label -> said.put(label, Answer.YES));
    List<String> kept =
        state.labelsWith(Answer.YES).stream()
            .filter(label -> identity.label(label) >= 0 && !said.containsKey(label))
            .toList();
    if (!kept.isEmpty()) {
      remarks.add(Kind.UNSEEN_TAG, line.describe(kept));
    }
    return Optional.of(
        new Entry.Change(FILE, id, row.get(), said, Scope.AUDIT)
            .among(nameable.orElse(said.keySet())));
  }

  /** Empty if the line was printed for a row with other values than any that we know of. */
  private Optional<Fingerprint> rowSeen(String id, Optional<AuditStamp> stamp) {
    Fingerprint now = identity.now(id);
    return Stream.of(printout.rows().getOrDefault(id, now), now)
        .filter(row -> stamp.isEmpty() || stamp.get().row().equals(AuditStamp.code(row.check())))
        .findFirst();
  }

  /** The row's line in the last printing. One without a stamp also showed labels that had gone. */
  private Check written(String id, RowState then, boolean isStamped) {
    if (then.scope() != Scope.AUDIT
        || !then.unjudged(printout.labels(), printout.given(id, identity)).isEmpty()) {
      return Check.NONE;
    }
    Set<String> tags = new LinkedHashSet<>(then.labelsWith(Answer.YES));
    tags.removeIf(label -> isStamped && !printout.labels().contains(label));
    return new Check(true, tags);
  }

  /** A tag whose name nobody knows any more goes by its code. */
  private Set<String> shown(AuditLine line, Check written) {
    Optional<AuditStamp> stamp = line.stamp();
    if (stamp.isEmpty()) {
      return written.isDone()
          ? written.tags()
          : new LinkedHashSet<>(printout.given(line.id(), identity));
    }
    Map<String, String> typed = new HashMap<>();
    line.tags(labels::contains).forEach(tag -> typed.put(AuditStamp.code(tag), tag));
    return stamp.get().tags().stream()
        .map(code -> typed.getOrDefault(code, labelByCode.getOrDefault(code, code)))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** A lone tag that has lost its zeros is the one label that it can have been. */
  private Set<String> tags(AuditLine line, Set<String> shown) {
    List<String> meanings = meanings(line);
    return new LinkedHashSet<>(
        meanings.size() == 1 && labels.contains(meanings.get(0))
            ? meanings
            : line.tags(name -> labels.contains(name) || shown.contains(name)));
  }

  /** Whether a name is a label's, and cannot be what a spreadsheet made of another's. */
  private boolean isPlain(String tag, AuditLine line, Set<String> shown) {
    List<String> meanings = meanings(line);
    boolean isAmbiguous =
        meanings.size() > 1
            && !meanings.stream().filter(shown::contains).toList().equals(List.of(tag));
    return (labels.contains(tag) || shown.contains(tag)) && !isAmbiguous;
  }

  private List<String> meanings(AuditLine line) {
    return hasZeros ? List.of() : respelling.meanings(line.cells().get("tags"));
  }

  private boolean isAsPrinted(AuditLine line) {
    List<String> codes = line.tags(labels::contains).stream().map(AuditStamp::code).toList();
    return line.stamp().map(then -> !then.isChecked() && then.tags().equals(codes)).orElse(true);
  }

  private static Set<String> confirmed(Entry.Change change) {
    Set<String> tags = new LinkedHashSet<>(change.verdicts().keySet());
    tags.removeIf(label -> change.verdicts().get(label) != Answer.YES);
    return tags;
  }

  private static Set<String> ids(Stream<Entry.Change> changes) {
    return changes.map(Entry.Change::id).collect(Collectors.toSet());
  }
}
