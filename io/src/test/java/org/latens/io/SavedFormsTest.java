package org.latens.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.latens.core.TaggedData;

/** A random table, saved with a random mix of habits, reads back as itself in both jobs. */
class SavedFormsTest extends Reads {
  private static final int SEEDS = Integer.getInteger("latens.seeds", 150);

  @Test
  void everySavedFormGivesTheSameData() throws IOException {
    for (int seed = 0; seed < SEEDS; seed++) {
      Saved saved = new Saved(new Random(seed * 7919L));
      String text = saved.text();
      Path file = saved.write(folder, text);
      try {
        TaggedData data = tagged(file);
        assertThat(values(data.features())).isEqualTo(saved.columns);
        assertThat(tags(data.candidates())).isEqualTo(saved.tags);
        assertThat(data.features().ids()).isEqualTo(saved.ids);
        assertThat(values(batches(file, data.features()).get(0))).isEqualTo(saved.columns);
        assertThat(values(table(file, DEFAULTS.withExcluded(List.of("tags")))))
            .isEqualTo(saved.columns);
        Path cleaned = folder.resolve("cleaned.csv");
        try (OutputStream out = Files.newOutputStream(cleaned)) {
          file(file, DEFAULTS).writeCleaned(data.candidates(), out);
        }
        assertThat(values(tagged(cleaned).features())).isEqualTo(saved.columns);
        assertThat(tagged(cleaned).candidates()).isEqualTo(data.candidates());
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("seed " + seed + ": " + e.getMessage() + "\n" + text, e);
      }
    }
  }

  private static final class Saved {
    final Map<String, List<Object>> columns = new LinkedHashMap<>();
    final List<String> tags = new ArrayList<>();
    final List<String> ids = new ArrayList<>();
    private final Random random;
    private final String separator;
    private final boolean commas;
    private final boolean quoteAll;
    private final boolean spaces;
    private final String missing;
    private final List<String> answers;
    private final String tagSeparator;

    Saved(Random random) {
      this.random = random;
      separator = pick(",", ";", "\t", "|");
      commas = random.nextBoolean();
      quoteAll = random.nextInt(4) == 0;
      spaces = random.nextInt(4) == 0;
      missing = pick("", "NA", "n/a", "NaN", "null", "?", "#N/A");
      answers =
          List.of(pick("0 1", "no yes", "FALSE TRUE", "N Y", "Nein Ja", "f t").split(" ", -1));
      tagSeparator = pick(";", "|", ",", ", ", "; ");
      int rows = 3 + random.nextInt(25);
      for (String name :
          List.of("größe", "weight, kg", "plays", "member", "town")
              .subList(0, 1 + random.nextInt(5))) {
        columns.put(name, IntStream.range(0, rows).mapToObj(row -> value(name, row)).toList());
      }
      for (int row = 0; row < rows; row++) {
        ids.add(row == 1 ? "NA" : "00" + row);
        tags.add(row == 0 ? "007+café" : pick("", "007", "NA+hip hop", "007+NA+café"));
      }
    }

    private Object value(String name, int row) {
      if (row > 1 && random.nextInt(6) == 0) {
        return null;
      }
      return switch (name) {
        case "plays" -> (double) random.nextInt(5000);
        case "member" -> (double) random.nextInt(2);
        case "town" -> row < 2 ? "Malmö" : pick("Malmö", "Rio; old", "the \"Hub\", west");
        default -> (2 * random.nextInt(100_000) - 49_999) / 100.0;
      };
    }

    String text() {
      List<List<String>> rows = cells();
      int width = rows.get(0).size();
      String rowNames = pick("none", "none", "pandas", "R", "write.table");
      String end = !rowNames.equals("write.table") && random.nextInt(6) == 0 ? separator : "";
      List<String> lines = new ArrayList<>();
      if (random.nextInt(6) == 0) {
        lines.add("sep=" + separator);
      }
      for (int k = random.nextInt(3) == 0 ? 1 + random.nextInt(2) : 0; k > 0; k--) {
        lines.add(
            quoted(pick("Survey of 2024", "# made by a script", "Results, final"))
                + pick("", separator.repeat(width - 1)));
      }
      for (int k = 0; k < rows.size(); k++) {
        if (random.nextInt(12) == 0) {
          lines.add(pick("", "  ", separator.repeat(width - 1)));
        }
        String name = k == 0 ? "" : String.valueOf(rowNames.equals("pandas") ? k - 1 : k);
        boolean unnamed = rowNames.equals("none") || (k == 0 && rowNames.equals("write.table"));
        String start =
            unnamed ? "" : (rowNames.equals("pandas") ? name : '"' + name + '"') + separator;
        lines.add(
            start + String.join(separator, rows.get(k).stream().map(this::quoted).toList()) + end);
      }
      String lineBreak = pick("\n", "\r\n", "\r");
      return String.join(lineBreak, lines) + lineBreak.repeat(random.nextInt(3));
    }

    private List<List<String>> cells() {
      List<String> header = new ArrayList<>(List.of("id"));
      header.addAll(columns.keySet());
      header.add("tags");
      List<List<String>> rows = new ArrayList<>(List.of(header));
      for (int row = 0; row < ids.size(); row++) {
        List<String> cells = new ArrayList<>(List.of(ids.get(row)));
        for (var column : columns.entrySet()) {
          cells.add(spelt(column.getKey(), column.getValue().get(row)));
        }
        cells.add(tags.get(row).replace("+", tagSeparator));
        rows.add(cells);
      }
      return rows;
    }

    private String spelt(String column, Object value) {
      if (!(value instanceof Double number)) {
        return value == null ? missing : value.toString();
      }
      return switch (column) {
        case "member" -> answers.get(number.intValue());
        case "plays" -> String.valueOf(number.intValue());
        default -> number.toString().replace('.', commas ? ',' : '.');
      };
    }

    private String quoted(String cell) {
      boolean needed = quoteAll || cell.contains(separator) || cell.contains("\"");
      String text = needed ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
      return spaces ? pick("", " ") + text + pick("", "  ") : text;
    }

    Path write(Path folder, String text) throws IOException {
      Charset charset = Charset.forName(pick("UTF-8", "UTF-8", "UTF-16LE", "UTF-16BE"));
      boolean mark = !charset.equals(UTF_8) || random.nextBoolean();
      byte[] bytes = ((mark ? "\ufeff" : "") + text).getBytes(charset);
      String name = pick("data.csv", "data.txt", "data.csv.gz", "data.zip");
      try (OutputStream out = Files.newOutputStream(folder.resolve(name))) {
        if (name.endsWith(".zip")) {
          ZipOutputStream zip = new ZipOutputStream(out, UTF_8);
          zip.putNextEntry(new ZipEntry("__MACOSX/._data.csv"));
          zip.putNextEntry(new ZipEntry("export/data.csv"));
          zip.write(bytes);
          zip.close();
        } else {
          OutputStream stream = name.endsWith(".gz") ? new GZIPOutputStream(out) : out;
          stream.write(bytes);
          stream.close();
        }
      }
      return folder.resolve(name);
    }

    private String pick(String... choices) {
      return choices[random.nextInt(choices.length)];
    }
  }
}
