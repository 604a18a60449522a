package org.latens.review;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.internal.Json;
import org.latens.core.internal.Originals;
import org.latens.io.internal.Settings;
import org.latens.io.internal.Source;

/** The files of a folder into which people type their verdicts. */
final class OwnSheets {
  static final List<String> NAMES = List.of(Sheet.REVIEW, Sheet.MISSING, AuditSheet.FILE);

  /** A sheet as someone has filled it in. */
  interface Filled {
    /** What it adds to the journal. Each line that it does not simply take gets a remark. */
    List<Entry.Change> edits(Standing standing, Remarks remarks);

    /** Whether it holds something of a person's that cannot be taken as a verdict. */
    boolean hasNotes();
  }

  /**
   * What the sheets add to a journal.
   *
   * @param spent the SHA-256, by name, of those that then hold nothing else of a person's
   */
  record News(List<Entry.Change> changes, List<Notice> notices, Map<String, String> spent) {}

  /** One sheet at one time. */
  record Reading(String name, String digest, Charset encoding, Filled sheet) {}

  private final Path folder;
  private final RowIdentity identity;
  private final Monitor monitor;

  OwnSheets(Path folder, RowIdentity identity, Monitor monitor) {
    this.folder = folder;
    this.identity = identity;
    this.monitor = monitor;
  }

  /** Whether a file is one of the named sheets, and is read as such. */
  boolean include(Path file, List<String> names) throws IOException {
    for (String name : names) {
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

  List<Reading> read() throws IOException {
    Printout printout = Printout.in(folder, identity);
    List<Reading> readings = new ArrayList<>();
    for (String name : NAMES) {
      if (isOurs(name)) {
        Path file = folder.resolve(name);
        String digest = Originals.digest(file);
        Filled sheet =
            name.equals(AuditSheet.FILE)
                ? new AuditSheet(AuditLine.readAll(file, identity), identity, printout)
                : new VerdictSheet(
                    SheetReader.read(file, identity, monitor), identity, printout, folder);
        Charset encoding = Source.of(file, new Settings(), Monitor.SILENT).charset();
        readings.add(new Reading(name, digest, encoding, sheet));
      }
    }
    return readings;
  }

  static News news(List<Reading> readings, Standing standing) {
    News news = new News(new ArrayList<>(), new ArrayList<>(), new HashMap<>());
    for (Reading reading : readings) {
      Remarks remarks = new Remarks(reading.name);
      news.changes.addAll(reading.sheet.edits(standing, remarks));
      news.notices.addAll(remarks.notices());
      if (!remarks.hasUnusedWork() && !reading.sheet.hasNotes()) {
        news.spent.put(reading.name, reading.digest);
      }
      if (remarks.hasUnusedWork() && !reading.encoding.name().matches("UTF-.*|US-ASCII")) {
        news.notices.add(
            Notice.warning(
                "%s is not UTF-8, and its encoding was guessed to be %s, which may have garbled its names. Save it as CSV UTF-8.",
                reading.name, reading.encoding));
      }
    }
    return news;
  }

  /**
   * A folder from before the newer sheets may hold a file of the user's under such a name, so the
   * summary must list it. Where a kill has left no summary, the sheet's columns must vouch for it.
   */
  private boolean isOurs(String name) throws IOException {
    Path file = folder.resolve(name);
    if (!Files.isRegularFile(file) || Files.size(file) == 0) {
      return false;
    }
    if (name.equals(Sheet.REVIEW)) {
      return true;
    }
    List<?> listed = listedFiles();
    if (listed.contains(Sheet.REVIEW)) {
      return listed.contains(name);
    }
    return Sheet.hasColumns(
        file,
        name.equals(Sheet.MISSING)
            ? List.of("id", "label", Sheet.PROBABILITY, "verdict")
            : List.of("id", "tags", "checked", "text"));
  }

  private List<?> listedFiles() {
    try {
      Object files =
          Json.parseObject(Files.readString(folder.resolve("summary.json"))).get("files");
      return files instanceof List<?> names ? names : List.of();
    } catch (IOException noSummary) {
      return List.of();
    }
  }
}
