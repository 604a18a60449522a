package org.latens.export;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.latens.core.InputException;
import org.latens.core.internal.AtomicFile;
import org.latens.core.internal.Json;
import org.latens.core.internal.Version;
import org.latens.labels.study.Evaluation;
import org.latens.labels.study.Metric;

/** An evaluation as text for a terminal, as JSON or as CSV. Every form names its convention. */
public final class EvaluationFile {
  private static final int DECIMALS = 4;
  private static final List<String> LABEL_COLUMNS =
      List.of("label", "positives", "predicted", "precision", "recall", "f1", "auc");

  private EvaluationFile() {}

  /** An aligned table of the metrics, saying what each left out. */
  public static String text(Evaluation evaluation) {
    List<List<String>> rows = new ArrayList<>();
    for (Metric metric : Metric.values()) {
      rows.add(
          List.of(
              metric.key(),
              Numbers.fixed(evaluation.get(metric), DECIMALS),
              remark(evaluation, metric)));
    }
    return String.format(
            Locale.ROOT,
            "%d rows, %d labels; convention: %s; threshold: %s\n\n",
            evaluation.rows(),
            evaluation.perLabel().size(),
            evaluation.convention().key(),
            evaluation.threshold())
        + aligned(rows, 1);
  }

  /** An aligned table with one line for each label. */
  public static String perLabelText(Evaluation evaluation) {
    List<List<String>> rows = new ArrayList<>(List.of(LABEL_COLUMNS));
    for (Evaluation.Label label : evaluation.perLabel()) {
      List<String> row = new ArrayList<>(List.of(label.name().replaceAll("\\p{Cc}", " ")));
      for (Number value : values(label)) {
        row.add(Numbers.fixed(value.doubleValue(), value instanceof Integer ? 0 : DECIMALS));
      }
      rows.add(row);
    }
    return aligned(rows, LABEL_COLUMNS.size());
  }

  /** Everything, the table of labels included, as one JSON object. An undefined value is null. */
  public static String json(Evaluation evaluation) {
    Map<String, Object> all = new LinkedHashMap<>(Map.of("version", Version.CURRENT));
    all.putAll(evaluation.summary());
    List<Map<String, Object>> labels = new ArrayList<>();
    for (Evaluation.Label label : evaluation.perLabel()) {
      Fields fields = new Fields().put(LABEL_COLUMNS.get(0), label.name());
      int column = 1;
      for (Number value : values(label)) {
        fields.put(LABEL_COLUMNS.get(column++), value);
      }
      labels.add(fields.toMap());
    }
    all.put("per_label", labels);
    return Json.indented(all);
  }

  /** Writes {@link #json} to a {@code .json} file, or the metrics to a {@code .csv} file. */
  public static void write(Evaluation evaluation, Path file) throws IOException {
    String name = file.toString().toLowerCase(Locale.ROOT);
    if (name.endsWith(".json")) {
      AtomicFile.write(file, out -> out.write(json(evaluation).getBytes(StandardCharsets.UTF_8)));
    } else if (name.endsWith(".csv")) {
      AtomicFile.write(file, metrics(evaluation));
    } else {
      throw new InputException(file + ": the name gives no format; end it in .json or .csv");
    }
  }

  /** Writes the table of labels as CSV. */
  public static void writePerLabel(Evaluation evaluation, Path file) throws IOException {
    Csv.Rows rows =
        csv -> {
          for (Evaluation.Label label : evaluation.perLabel()) {
            csv.text(label.name());
            for (Number value : values(label)) {
              csv.number(value.doubleValue());
            }
            csv.endRow();
          }
        };
    AtomicFile.write(file, Csv.file(LABEL_COLUMNS, rows));
  }

  private static AtomicFile.Content metrics(Evaluation evaluation) {
    return Csv.file(
        List.of("metric", "value", "convention", "rows_left_out", "labels_left_out"),
        csv -> {
          for (Metric metric : Metric.values()) {
            csv.text(metric.key()).number(evaluation.get(metric));
            csv.text(evaluation.convention().key()).number(evaluation.rowsLeftOut(metric));
            csv.number(evaluation.labelsLeftOut(metric)).endRow();
          }
        });
  }

  private static List<Number> values(Evaluation.Label label) {
    return List.of(
        label.positives(),
        label.predicted(),
        label.precision(),
        label.recall(),
        label.f1(),
        label.auc());
  }

  private static String remark(Evaluation evaluation, Metric metric) {
    String remark = metric.higherIsBetter() ? "higher is better" : "lower is better";
    if (metric == Metric.HAMMING_LOSS) {
      remark +=
          "; no label at all scores " + Numbers.fixed(evaluation.noLabelHammingLoss(), DECIMALS);
    }
    return remark
        + leftOut(evaluation.rowsLeftOut(metric), "row")
        + leftOut(evaluation.labelsLeftOut(metric), "label");
  }

  private static String leftOut(int count, String noun) {
    return count == 0 ? "" : "; leaves out " + count + " " + noun + (count == 1 ? "" : "s");
  }

  /** Pads to columns. Those from the second to {@code lastNumber} are set to the right. */
  private static String aligned(List<List<String>> rows, int lastNumber) {
    int[] widths =
        IntStream.range(0, rows.get(0).size())
            .map(column -> rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0))
            .toArray();
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      List<String> cells = new ArrayList<>();
      for (int column = 0; column < widths.length; column++) {
        String cell = row.get(column);
        String padding = " ".repeat(widths[column] - cell.length());
        cells.add(column > 0 && column <= lastNumber ? padding + cell : cell + padding);
      }
      text.append(String.join("  ", cells).stripTrailing()).append('\n');
    }
    return text.toString();
  }
}
