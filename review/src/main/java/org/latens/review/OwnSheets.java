package org.latens.review;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.latens.core.InputException;
import org.latens.core.Monitor;
import org.latens.core.internal.Json;
import org.latens.core.internal.Originals;
import org.latens.export.internal.Fingerprint;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
import org.latens.io.internal.sheet.TextRecord;

/** The files of a folder into which people type their verdicts. */
final class OwnSheets {
  static final String AUDIT = "audit.csv";

  private static final List<String> NAMES = List.of(Sheet.REVIEW, Sheet.MISSING, AUDIT);
  private static final List<String> AUDIT_COLUMNS = List.of("id", "tags", "checked");
  private static final Set<String> PRINTED_COLUMNS =
      Set.of(
          "id",
          "label",
          Sheet.PROBABILITY,
          "verdict",
          "text",
          "replacement",
          "replacement_probability",
          "reason");

  /**
   * The sheets at one time.
   *
   * @param edits what they add to a journal
   * @param verdictsOnly the SHA-256, by name, of those that hold nothing else of a person's
   */
  record Reading(Function<Standing, List<Entry.Change>> edits, Map<String, String> verdictsOnly) {}

  private final Path folder;
  private final RowIdentity identity;
  private final Monitor monitor;

  OwnSheets(Path folder, RowIdentity identity, Monitor monitor) {
    this.folder = folder;
    this.identity = identity;
    this.monitor = monitor;
  }

  boolean include(Path file) throws IOException {
    for (String name : List.of(Sheet.REVIEW, Sheet.MISSING)) {
      if (isOurs(name) && Files.exists(file) && Files.isSameFile(file, folder.resolve(name))) {
        return true;
      }
    }
    return false;
  }

  /** Changes whenever a sheet is saved. */
  List<Object> stamp() throws IOException {
    List<Object> stamp = new ArrayList<>();
    for (String name : NAMES) {
      if (Files.isRegularFile(folder.resolve(name))) {
        BasicFileAttributes file =
            Files.readAttributes(folder.resolve(name), BasicFileAttributes.class);
        stamp.add(List.of(name, file.size(), file.lastModifiedTime()));
      }
    }
    return stamp;
  }

  Reading read() throws IOException {
    List<Function<Standing, List<Entry.Change>>> edits = new ArrayList<>();
    Map<String, String> verdictsOnly = new HashMap<>();
    for (String name : List.of(Sheet.REVIEW, Sheet.MISSING)) {
      if (isOurs(name)) {
        String digest = Originals.digest(folder.resolve(name));
        Sheet sheet = SheetReader.read(folder.resolve(name), identity, monitor);
        Map<String, Fingerprint> rows = SheetOrigin.rowsOf(sheet, identity, folder);
        edits.add(standing -> new Edits(standing, name).inOwn(sheet, rows));
        if (PRINTED_COLUMNS.containsAll(sheet.columns())
            && sheet.lines().stream().noneMatch(OwnSheets::hasNote)) {
          verdictsOnly.put(name, digest);
        }
      }
    }
    if (isOurs(AUDIT)) {
      String digest = Originals.digest(folder.resolve(AUDIT));
      List<TextRecord> lines = TextRecord.readAll(folder.resolve(AUDIT), AUDIT_COLUMNS);
      edits.add(audit(folder.resolve(AUDIT), lines));
      if (lines.stream().noneMatch(this::hasLooseWork)) {
        verdictsOnly.put(AUDIT, digest);
      }
    }
    return new Reading(
        standing -> edits.stream().flatMap(sheet -> sheet.apply(standing).stream()).toList(),
        verdictsOnly);
  }

  private static boolean hasNote(Sheet.Line line) {
    return Double.isNaN(line.probability()) && !line.cell(Sheet.PROBABILITY).isEmpty();
  }

  /** A column of the reviewer's own, or tags that were corrected but not marked as checked. */
  private boolean hasLooseWork(TextRecord line) {
    return line.columns().stream()
            .anyMatch(name -> !AUDIT_COLUMNS.contains(name) && !name.equals("text"))
        || (line.get("checked").isEmpty()
            && !line.get("tags").equals(String.join(";", identity.given(line.get("id")))));
  }

  private Function<Standing, List<Entry.Change>> audit(Path file, List<TextRecord> lines) {
    List<String> listed = lines.stream().map(line -> line.get("id")).toList();
    Respelling ids = new Respelling(identity.data().features().ids());
    boolean isIntact = listed.stream().anyMatch(Respelling::hasSpareZeros);
    Function<String, String> spelt =
        cell -> {
          List<String> meanings = isIntact ? List.of(cell) : ids.meanings(cell);
          if (meanings.size() > 1) {
            throw new InputException(
                "%s: the id %s may be any of %s, since a spreadsheet removed the zeros that tell them apart. Type them in again."
                    .formatted(file, cell, meanings));
          }
          return meanings.get(0);
        };
    Map<String, Set<String>> checked = new LinkedHashMap<>();
    if (lines.stream().anyMatch(line -> !line.get("checked").isEmpty())) {
      DataFiles.readGold(file, ReadOptions.defaults(), Monitor.SILENT)
          .forEach((id, tags) -> checked.put(spelt.apply(id), tags));
    }
    Set<String> unchecked = new HashSet<>();
    listed.forEach(cell -> unchecked.addAll(isIntact ? List.of(cell) : ids.meanings(cell)));
    unchecked.removeAll(checked.keySet());
    Map<String, Fingerprint> rows = checked.isEmpty() ? Map.of() : RowChecks.in(folder);
    return standing -> new Edits(standing, AUDIT).inAudit(checked, unchecked, rows, identity);
  }

  /** A folder from before the newer sheets may hold a file of the user's under such a name. */
  private boolean isOurs(String name) throws IOException {
    if (!Files.isRegularFile(folder.resolve(name)) || Files.size(folder.resolve(name)) == 0) {
      return false;
    }
    try {
      return name.equals(Sheet.REVIEW)
          || (Json.parseObject(Files.readString(folder.resolve("summary.json"))).get("files")
                  instanceof List<?> files
              && files.contains(name));
    } catch (IOException noSummary) {
      return false;
    }
  }
}
