// The page for a cleaning.

const FIRST_SUGGESTIONS = 3;

function labelsReport() {
  const { labels, review, cut } = report;
  tellApart(labels.map((label) => label.name));
  const given = d3.sum(labels, (label) => label.given);
  const dropped = given - d3.sum(labels, (label) => label.kept);
  facts([
    [count(report.rows), "rows"],
    [count(labels.length), "labels"],
    [count(given), "tags given"],
    [
      `${count(dropped)} (${percent(dropped / (given || 1))})`,
      `dropped, with probability below ${cut}`,
    ],
    ...changes(report),
    ...(report.method ? [[report.method, "method"]] : []),
  ]);
  qualitySection(report.quality);
  const isMeasured = report.quality.checkedRows > 0;
  const columns = page.appendChild(block("columns"));
  const rates = section(
    columns,
    "rates",
    "False rate of each label",
    `The share of a label's tags that ${isMeasured ? "are estimated to" : "may"} be false. Verdicts narrow the range. Choose a label to review it.`,
  );
  const spread = section(
    columns,
    "probabilities",
    "How probable the tags are",
    "The probability that a tag is true, given its row's features and other tags.",
  );
  const sheet = reviewSection(review);
  falseRates(rates, labels, isMeasured, (label) => sheet.open("Least probable first", label));
  probabilityHistogram(spread, report.histogram, cut);
  if (review.suggested.length) suggestions(spread, review, sheet);
  confusionsSection(report.confusions, (name) =>
    sheet.open(
      "Least probable first",
      labels.findIndex((label) => label.name === name),
    ),
  );
  annotatorsSection(report.annotators);
  duplicatesSection(report.duplicates);
  outliersSection(report.outliers);
  if (!report.isSingle) labelNetworkSection(report.network);
  curvesSection(report.curves);
  runDetails();
}

function changes({ isSingle, added, filled }) {
  if (!isSingle) return [[count(added + filled), "added in corrected.csv"]];
  const replaced = [count(added), "replaced in corrected.csv"];
  return filled ? [replaced, [count(filled), "unlabelled rows given a class"]] : [replaced];
}

function qualitySection(quality) {
  const basis =
    quality.checkedRows > 0
      ? `From ${counted(quality.checkedRows, "row")} that were drawn at random and checked in full. `
      : "Tags alone cannot say how many of them are wrong, so this is a guess from other data sets. ";
  const remedy = quality.rowsToSettle > 0 && [
    `About ${count(quality.rowsToSettle)} ${quality.checkedRows > 0 ? "more " : ""}checked rows would settle it: use the audit of `,
    element("code", {}, "latens labels review"),
    ", or correct audit.csv from the top and run again.",
  ];
  section(page, "quality", "How good the tags are", [basis, remedy].flat()).append(
    qualityGauges(quality),
  );
}

function probabilityHistogram(parent, bins, cut) {
  figure(parent, "probabilities", "Histogram of the tags' probabilities", (svg, width) => {
    const y = d3.scaleLinear([0, d3.max(bins) || 1], [120, 16]).nice(3);
    const left = 12 + textWidth(count(y.domain()[1]), 11);
    const x = d3.scaleLinear([0, 1], [left + 4, width - 12]);
    const step = (x(1) - x(0)) / bins.length;
    bins.forEach((size, bin) => {
      const fill = (bin + 0.5) / bins.length < cut ? PINNED : POSITIVE;
      const height = size && Math.max(1.5, y(0) - y(size));
      const bar = { x: x(0) + bin * step + 0.5, y: y(0) - height, width: step - 1, height };
      tooltip(shape(svg, "rect", { ...bar, fill }), counted(size, "tag"));
    });
    shape(svg, "path", { d: `M${x(cut)},14V${y(0)}`, stroke: MUTED, "stroke-dasharray": "3 3" });
    write(svg, "cut", x(cut), 6, { "text-anchor": "middle", fill: MUTED, "font-size": 11 });
    drawAxis(
      svg,
      d3.axisLeft(y).tickValues(y.ticks(3).filter(Number.isInteger)).tickFormat(count),
      left,
      0,
    );
    drawAxis(svg, d3.axisBottom(x).ticks(5), 0, y(0));
    write(svg, "tags by probability of being true", x(0.5), y(0) + 30, { "text-anchor": "middle" });
    return y(0) + 40;
  });
}

function suggestions(parent, { suggested, ids }, sheet) {
  const rows = suggested
    .slice(0, FIRST_SUGGESTIONS)
    .map((row) => [fitted(ids[row], 130), sheet.chipsOf(row)]);
  parent.append(
    element("h3", {}, "Rows to review next"),
    table(["Row", "Tags"], rows, 2),
    note(
      "Verdicts on these rows teach the most. ",
      link("Review the suggested rows", () => sheet.open("Suggested rows")),
    ),
  );
}

function reviewSection({ isCut, ids, contents }) {
  const box = section(page, "review", "Review", [
    "Mark tags as true or false, download the verdicts, and run again with ",
    element("code", {}, "--verified verified.csv"),
    " to improve the other tags. For more than a few, ",
    element("code", {}, "latens labels review"),
    " saves as you go. ",
    element(
      "span",
      { className: "keys" },
      "In the table: ",
      key("Y"),
      " yes, ",
      key("N"),
      " no, ",
      key("U"),
      " clear, ",
      key("↓"),
      " ",
      key("↑"),
      " move.",
    ),
  ]);
  if (isCut) box.append(note("The least doubtful tags are only in review.csv and missing.csv."));
  if (contents.length < ids.length)
    box.append(
      note(`To stay small, this page shows and searches the content of ${count(contents.length)} rows.`),
    );
  return new ReviewTable(box, report);
}

function labelNetworkSection(network) {
  const explanation = network
    ? "An edge joins two cleaned labels that go together, or exclude each other, given all the others."
    : "Too few labels vary for a network.";
  const box = section(page, "graph", "Label network", explanation);
  if (network) new Explorer(box, "label-network", networkModel(network));
}

function curvesSection(curves) {
  if (curves.length === 0) return;
  const panels = section(page, "curves", "Training").appendChild(block("panels"));
  for (const { name, stepName, steps, values } of curves) {
    lineChart(panels, name, {
      title: name,
      xLabel: stepName,
      yLabel: "",
      series: [{ name, points: d3.zip(steps, values) }],
    });
  }
}

labelsReport();
