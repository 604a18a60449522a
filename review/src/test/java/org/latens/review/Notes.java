package org.latens.review;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.core.internal.Names;
import org.latens.export.ResultFolder;
import org.latens.labels.Cleaner;
import org.latens.labels.Cleaning;
import org.latens.labels.Learner;

/** Short invented texts, n0 to n59. Each has the tag of its topic, and every fifth a false one. */
final class Notes {
  static final List<String> LABELS = List.of("sea", "hill", "town", "<img src=x onerror=alert(1)>");
  static final String MARKUP = "</script><b>bold</b>";
  static final Run RUN = Run.defaults().withThreads(1);
  static final Cleaner CLEANER = Cleaner.defaults().withLearner(Learner.named("ridge"));
  static final int ROWS = 60;

  private static final List<String> TOPICS =
      List.of("wave salt boat", "peak trail slope", "street shop tram", "angle bracket quote");

  private Notes() {}

  static TaggedData data() {
    return data(texts -> texts);
  }

  static TaggedData data(UnaryOperator<String[]> edit) {
    Random random = new Random(1);
    String[] texts = new String[ROWS];
    double[][] lengths = new double[ROWS][];
    int[][] tags = new int[ROWS][];
    List<String> ids = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      StringBuilder text = new StringBuilder(TOPICS.get(row % 4) + " " + MARKUP);
      random.ints(40, 0, 5000).forEach(word -> text.append(" w").append(word));
      texts[row] = text + " ending" + row + ".";
      lengths[row] = new double[] {100 + row + 0.25};
      tags[row] = row % 5 == 0 ? new int[] {row % 4, (row + 1) % 4} : new int[] {row % 4};
      ids.add("n" + row);
    }
    Features features =
        Features.of(List.of("length"), Matrix.of(lengths))
            .withTexts(List.of(Column.text("note", edit.apply(texts))))
            .withIds(ids);
    return TaggedData.of(features, LabelSets.ofIndices(LABELS, tags));
  }

  /**
   * Rows c0 to c129 with one class each: k1 and on in turn, but the next on every seventh row, and
   * none on the last ten. Row c1 is long.
   */
  static ReviewApp serveClasses(Path folder, int classes) throws IOException {
    String[] texts = new String[130];
    int[][] tags = new int[texts.length][];
    for (int row = 0; row < texts.length; row++) {
      int own = row % classes;
      texts[row] =
          "topic%d theme%d ".formatted(own, own).repeat(row == 1 ? 400 : 2) + "ending" + row + ".";
      tags[row] = row >= 120 ? new int[0] : new int[] {row % 7 == 0 ? (own + 1) % classes : own};
    }
    Features features =
        Features.of(new double[texts.length][0])
            .withTexts(List.of(Column.text("note", texts)))
            .withIds(Names.numbered("c", 0, texts.length));
    TaggedData data =
        TaggedData.of(features, LabelSets.ofIndices(Names.numbered("k", 1, classes), tags));
    ReviewFolder opened = ReviewFolder.open(folder, data, Monitor.SILENT);
    return ReviewApp.start(opened, List.of(), CLEANER, ResultFolder::of, RUN, 0);
  }

  static ReviewFolder open(Path folder) throws IOException {
    return ReviewFolder.open(folder, data(), Monitor.SILENT);
  }

  static ReviewApp serve(Path folder) throws IOException {
    return ReviewApp.start(
        open(folder),
        List.of(
            Column.text(
                "link",
                IntStream.range(0, ROWS).mapToObj(row -> "page/" + row).toArray(String[]::new))),
        CLEANER,
        ResultFolder::of,
        RUN,
        0);
  }

  static ResultFolder result(ReviewFolder folder) {
    return ResultFolder.of(cleaning(folder));
  }

  static Cleaning cleaning(ReviewFolder folder) {
    return CLEANER
        .withVerdicts(folder.verdicts())
        .withGold(folder.gold())
        .clean(folder.identity().data(), RUN);
  }

  static ReviewFolder clean(Path folder) throws IOException {
    ReviewFolder opened = open(folder);
    Cleaning cleaning = cleaning(opened);
    opened.write(ResultFolder.of(cleaning), cleaning.evidence());
    return opened;
  }

  /** Types into the verdict cell of a tag's line. */
  static void type(Path sheet, String id, String label, String verdict) throws IOException {
    String before = Files.readString(sheet);
    String after =
        before.replaceFirst("(?m)^(" + id + "," + label + ",[^,]*),[^,\n]*", "$1," + verdict);
    if (after.equals(before)) {
      throw new AssertionError("nothing to change for " + id + " and " + label + " in " + before);
    }
    Files.writeString(sheet, after);
  }

  /** Serves a folder until killed. */
  public static void main(String[] arguments) throws IOException {
    System.out.println(serve(Path.of(arguments[0])).address());
  }
}
