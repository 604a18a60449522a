package org.latens.export;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.latens.core.Notice;
import org.latens.core.internal.AtomicFile;

/** A table for a paper, in Markdown, LaTeX or the report. Its first column names the rows. */
record StudyTable(String title, String note, List<String> header, List<List<Cell>> rows) {
  record Cell(String text, boolean bold) {
    static Cell plain(String text) {
      return new Cell(text, false);
    }

    /** "mean ± deviation", or the mean alone if it has no deviation. */
    static Cell estimate(double mean, double deviation, int decimals, String suffix, boolean bold) {
      String spread = Double.isNaN(deviation) ? "" : " ± " + Numbers.fixed(deviation, decimals);
      return new Cell(Numbers.fixed(mean, decimals) + spread + suffix, bold);
    }
  }

  /** Whether a mean, as printed, equals the best of its row. */
  static boolean isBest(double mean, double[] row, boolean higherIsBetter, int decimals) {
    double sign = higherIsBetter ? 1 : -1;
    double own = sign * Numbers.rounded(mean, decimals);
    return !Double.isNaN(mean)
        && Arrays.stream(row).noneMatch(other -> sign * Numbers.rounded(other, decimals) > own);
  }

  /** The columns in which a row is bold. */
  List<String> best(int row) {
    return IntStream.range(0, header.size())
        .filter(column -> rows.get(row).get(column).bold)
        .mapToObj(header::get)
        .toList();
  }

  static String direction(boolean higherIsBetter) {
    return higherIsBetter ? "Higher is better." : "Lower is better.";
  }

  static AtomicFile.Content markdownFile(List<StudyTable> tables, List<Notice> notices) {
    List<String> blocks = new ArrayList<>(tables.stream().map(StudyTable::markdown).toList());
    notices.forEach(notice -> blocks.add("Note: " + Escapes.markdown(notice.toString()) + "\n"));
    return out -> out.write(String.join("\n", blocks).getBytes(StandardCharsets.UTF_8));
  }

  static AtomicFile.Content latexFile(List<StudyTable> tables) {
    String text =
        "% Needs \\usepackage{booktabs,graphicx}.\n\n"
            + tables.stream().map(StudyTable::latex).collect(Collectors.joining("\n"));
    return out -> out.write(text.getBytes(StandardCharsets.UTF_8));
  }

  /** The form that the report's {@code study-report.js} reads. */
  Map<String, Object> data() {
    return new Fields()
        .put("title", title)
        .put("note", note)
        .put("header", header)
        .put(
            "rows",
            rows.stream()
                .map(row -> row.stream().map(cell -> List.of(cell.text, cell.bold)).toList())
                .toList())
        .toMap();
  }

  String markdown() {
    Function<Cell, String> cell =
        c -> c.bold ? "**" + Escapes.markdown(c.text) + "**" : Escapes.markdown(c.text);
    StringBuilder text = new StringBuilder();
    text.append("## ").append(Escapes.markdown(title)).append("\n\n");
    text.append(Escapes.markdown(note)).append("\n\n");
    text.append(line(headerCells(), cell, "| ", " | ", " |\n"));
    text.append("|").append("---|".repeat(header.size())).append('\n');
    rows.forEach(row -> text.append(line(row, cell, "| ", " | ", " |\n")));
    return text.toString();
  }

  /** A table that is wider than the page shrinks to fit. */
  String latex() {
    Function<Cell, String> cell =
        c -> c.bold ? "\\textbf{" + Escapes.latex(c.text) + "}" : Escapes.latex(c.text);
    return """
        \\begin{table}[htbp]
        \\centering
        \\caption{%s. %s}
        \\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%%
        \\begin{tabular}{l%s}
        \\toprule
        %s\\midrule
        %s\\bottomrule
        \\end{tabular}}
        \\end{table}
        """
        .formatted(
            Escapes.latex(title),
            Escapes.latex(note),
            "l".repeat(header.size() - 1),
            line(headerCells(), cell, "", " & ", " \\\\\n"),
            rows.stream()
                .map(row -> line(row, cell, "", " & ", " \\\\\n"))
                .collect(Collectors.joining()));
  }

  private List<Cell> headerCells() {
    return header.stream().map(Cell::plain).toList();
  }

  private static String line(
      List<Cell> cells, Function<Cell, String> text, String start, String between, String end) {
    return cells.stream().map(text).collect(Collectors.joining(between, start, end));
  }
}
