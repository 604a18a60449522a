// The page for a study: a section for each metric.

function metricSection({ table: results, meaning, ranks, charts }, index) {
  const box = section(page, `metric-${index}`, results.title, `${meaning} ${results.note}`);
  const cell = ([text, bold]) => (bold ? element("strong", {}, text) : text);
  const rows = results.rows.map((row) => row.map(cell));
  box.appendChild(table(results.header, rows, Infinity)).classList.add("results");
  if (ranks) {
    criticalDifferenceDiagram(box, results.title, ranks);
    const doubt =
      ranks.pValue < 0.05 ? "" : " Friedman's test finds no difference among the methods at all.";
    box.append(
      note(
        `Ranks over ${counted(ranks.cases, "case")}. A bar joins methods that do not differ at the 0.05 level.${doubt}`,
      ),
    );
  }
  const panels = box.appendChild(block("panels"));
  for (const chart of charts) lineChart(panels, `${chart.title}-${chart.yLabel}`, chart);
}

winnersSection(report.sections);
const marks = report.marks.flatMap(([mark, meaning]) => [
  element("dt", {}, mark),
  element("dd", {}, meaning),
]);
section(page, "marks", "How to read the tables").append(element("dl", {}, marks));
report.sections.forEach(metricSection);
runDetails();
