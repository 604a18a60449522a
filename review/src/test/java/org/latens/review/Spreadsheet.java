package org.latens.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.latens.io.internal.sheet.TextRecord;

/** A sheet that someone has open. It keeps what it had, whatever becomes of its file. */
record Spreadsheet(Path file, List<Map<String, String>> lines) {
  static Spreadsheet open(Path file) {
    List<Map<String, String>> lines = new ArrayList<>();
    for (TextRecord record : TextRecord.readAll(file, List.of("id"))) {
      Map<String, String> line = new LinkedHashMap<>();
      record.columns().forEach(column -> line.put(column, record.get(column)));
      lines.add(line);
    }
    return new Spreadsheet(file, lines);
  }

  Spreadsheet copy() {
    List<Map<String, String>> copies = new ArrayList<>();
    lines.forEach(line -> copies.add(new LinkedHashMap<>(line)));
    return new Spreadsheet(file, copies);
  }

  Map<String, String> line(String id) {
    return lines.stream().filter(line -> id.equals(line.get("id"))).findFirst().orElseThrow();
  }

  Spreadsheet set(String id, String column, String text) {
    line(id).put(column, text);
    return this;
  }

  Spreadsheet check(String id, String tags) {
    return set(id, "tags", tags).set(id, "checked", "yes");
  }

  void save() throws IOException {
    save(UTF_8, ",");
  }

  void save(Charset encoding, String separator) throws IOException {
    if (lines.isEmpty()) {
      return;
    }
    StringBuilder text = new StringBuilder(record(lines.get(0).keySet(), separator));
    lines.forEach(line -> text.append(record(line.values(), separator)));
    Files.writeString(file, text, encoding);
  }

  private static String record(Collection<String> cells, String separator) {
    return cells.stream()
        .map(cell -> cell.matches("[\\w.]*") ? cell : '"' + cell.replace("\"", "\"\"") + '"')
        .collect(joining(separator, "", "\r\n"));
  }
}
