package org.latens.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Monitor;
import org.latens.core.TaggedData;
import org.latens.export.ResultFolder;
import org.latens.labels.Cleaner;
import org.latens.labels.Gold;

/**
 * A person who knows the truth fills in the sheets, with slips of spelling, in a spreadsheet that
 * spoils names and stays open while the labels and rows are renamed. Whatever the folder makes of
 * that must be true, and it must open.
 */
class SheetPropertyTest {
  private static final int ROWS = 30;
  private static final int STEPS = 14;

  /** True of every fourth row, and given to every eighth. */
  private static final int OFTEN_MISSING = 5;

  /** True of every third row, but the data has it only later. */
  private static final int LATE = 6;

  /** A sheet in a spreadsheet, with the names that things had when it was printed. */
  private record Copy(Spreadsheet sheet, List<String> ids, List<String> labels) {}

  @TempDir Path out;
  private final List<String> ids =
      new ArrayList<>(IntStream.range(0, ROWS).mapToObj("%03d"::formatted).toList());
  private final List<String> labels =
      new ArrayList<>(List.of("rock", "Größe", "007", "1.10", "1.1", "jazz"));
  private final List<Copy> copies = new ArrayList<>();
  private List<String> printedIds = List.of();
  private Random random;
  private boolean hasSwapped;

  static IntStream seeds() {
    return IntStream.range(0, 16);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void nothingTrueBecomesFalseAndTheFolderOpens(int seed) throws IOException {
    random = new Random(seed * 7919L);
    clean(open());
    for (int step = 0; step < STEPS; step++) {
      Copy copy = pickUp(random.nextInt(3) == 0 ? "review.csv" : "audit.csv");
      byte[] before = Files.readAllBytes(copy.sheet.file());
      fillIn(copy);
      saveCarelessly(copy.sheet.copy());
      if (random.nextInt(4) == 0) {
        changeData(step);
      }
      ReviewFolder folder = openOrRestore(copy.sheet.file(), before);
      assertIsTrue(folder);
      if (random.nextInt(3) == 0) {
        clean(folder);
      }
    }

    // Careful work still counts, so the above did not hold merely because nothing was taken.
    clean(open());
    Spreadsheet audit = Spreadsheet.open(out.resolve("audit.csv"));
    IntStream.range(0, ROWS)
        .forEach(row -> audit.check(ids.get(row), String.join(";", truth(row, labels))));
    audit.save();
    ReviewFolder folder = open();
    assertIsTrue(folder);
    assertThat(folder.gold().ids()).containsAll(ids);
  }

  private void assertIsTrue(ReviewFolder folder) {
    Gold gold = folder.gold();
    for (int row = 0; row < ROWS; row++) {
      String id = ids.get(row);
      List<String> truth = truth(row, labels);
      for (String label : labels) {
        assertThat(folder.verdicts().get(id, label).orElse(truth.contains(label)))
            .as("%s of row %s", label, id)
            .isEqualTo(truth.contains(label));
      }
      if (gold.ids().contains(id)) {
        assertThat(gold.tags(id)).as(id).containsExactlyInAnyOrderElementsOf(truth);
      }
    }
  }

  /** A sheet may be refused, but then it leaves no trace. */
  private ReviewFolder openOrRestore(Path sheet, byte[] before) throws IOException {
    String journal = journal();
    try {
      return open();
    } catch (InputException refusal) {
      assertThat(refusal).hasMessageContaining(String.valueOf(sheet.getFileName()));
      assertThat(journal()).isEqualTo(journal);
      Files.write(sheet, before);
      return open();
    }
  }

  private Copy pickUp(String name) {
    List<Copy> open = copies.stream().filter(copy -> copy.sheet.file().endsWith(name)).toList();
    return open.get(random.nextBoolean() ? open.size() - 1 : random.nextInt(open.size()));
  }

  private void fillIn(Copy copy) {
    for (Map<String, String> line : copy.sheet.lines()) {
      int row = copy.ids.indexOf(line.get("id"));
      if (row < 0 || random.nextInt(5) > 0) {
        continue;
      }
      List<String> truth = truth(row, copy.labels);
      boolean withdraws = random.nextInt(6) == 0;
      if (line.containsKey("checked")) {
        String tags = String.join(List.of(";", "; ", ", ", " and ").get(random.nextInt(4)), truth);
        line.put("tags", random.nextInt(6) == 0 ? tags.toUpperCase(Locale.ROOT) : tags);
        line.put("checked", withdraws ? "" : "yes");
      } else if (copy.labels.contains(line.get("label"))) {
        line.put("verdict", withdraws ? "" : truth.contains(line.get("label")) ? "yes" : "no");
      }
    }
  }

  private void saveCarelessly(Spreadsheet sheet) throws IOException {
    int habit = random.nextInt(8);
    for (Map<String, String> line : sheet.lines()) {
      if (habit < 3) {
        line.replaceAll(
            (column, cell) ->
                cell.matches("\\d+(\\.\\d+)?")
                    ? new BigDecimal(cell).stripTrailingZeros().toPlainString()
                    : cell);
      } else if (habit == 3) {
        line.put("id", "1.23457E+18");
      }
    }
    if (random.nextBoolean()) {
      Collections.shuffle(sheet.lines(), random);
    }
    boolean isGerman = random.nextInt(3) == 0;
    sheet.save(isGerman ? Charset.forName("windows-1252") : UTF_8, isGerman ? ";" : ",");
  }

  private void changeData(int step) {
    int row = random.nextInt(ROWS);
    switch (random.nextInt(6)) {
      case 0, 1 -> labels.set(random.nextInt(3), "label " + step);
      case 2 -> ids.set(row, "row" + step);
      case 3 -> ids.replaceAll(id -> "x" + id);
      case 4 -> {
        if (labels.size() == LATE) {
          labels.add("live");
        }
      }
      default -> {
        if (!hasSwapped && ids.equals(printedIds)) {
          Collections.swap(ids, row, (row + 1) % ROWS);
          hasSwapped = true;
        }
      }
    }
  }

  private void clean(ReviewFolder folder) throws IOException {
    // Scores of our own spare the training.
    double[][] scores = new double[ROWS][labels.size()];
    Arrays.stream(scores).forEach(row -> Arrays.setAll(row, label -> (label + 1) / 10.0));
    Cleaner cleaner = Notes.CLEANER.withoutTagger().withScores(Matrix.of(scores));
    cleaner = cleaner.withVerdicts(folder.verdicts()).withGold(folder.gold());
    folder.write(ResultFolder.of(cleaner.clean(folder.identity().data(), Notes.RUN)));
    // Only an audit sheet's lines say which row they were printed for.
    if (hasSwapped) {
      copies.removeIf(copy -> copy.sheet.file().endsWith("review.csv"));
    }
    printedIds = List.copyOf(ids);
    for (String name : List.of("review.csv", "audit.csv")) {
      copies.add(new Copy(Spreadsheet.open(out.resolve(name)), printedIds, List.copyOf(labels)));
    }
  }

  private ReviewFolder open() throws IOException {
    double[][] values = new double[ROWS][];
    int[][] tags = new int[ROWS][];
    for (int k = 0; k < ROWS; k++) {
      int row = k;
      values[row] = new double[] {Math.sin(row % 5) + row / 100.0, Math.cos(row % 5) - row / 99.0};
      tags[row] = IntStream.range(0, labels.size()).filter(label -> isGiven(row, label)).toArray();
    }
    Features features = Features.of(values).withIds(List.copyOf(ids));
    TaggedData data = TaggedData.of(features, LabelSets.ofIndices(List.copyOf(labels), tags));
    return ReviewFolder.open(out, data, Monitor.SILENT);
  }

  private String journal() throws IOException {
    Path file = out.resolve("journal.jsonl");
    return Files.exists(file) ? Files.readString(file) : "";
  }

  private static List<String> truth(int row, List<String> names) {
    return IntStream.range(0, names.size())
        .filter(label -> isTrue(row, label))
        .mapToObj(names::get)
        .toList();
  }

  private static boolean isTrue(int row, int label) {
    return switch (label) {
      case OFTEN_MISSING -> row % 4 == 0;
      case LATE -> row % 3 == 0;
      default -> row % 5 == label;
    };
  }

  private static boolean isGiven(int row, int label) {
    return label == OFTEN_MISSING
        ? row % 8 == 0
        : isTrue(row, label) || (row % 7 == 0 && label == (row + 1) % 5);
  }
}
