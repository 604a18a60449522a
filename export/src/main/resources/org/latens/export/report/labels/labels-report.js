// The page for a cleaning.

function labelsReport() {
  const { labels, review } = report;
  tellApart(labels.map((label) => label.name));
  nextSteps((view) => sheet.open(view));
  qualitySection(report.quality);
  const sheet = reviewSection(review);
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
  falseRates(rates, labels, isMeasured, (label) => sheet.open(DOUBTFUL, label));
  const unjudged = labels.filter((label) => label.given > 0 && !label.isJudged).length;
  if (unjudged > 0)
    rates.append(
      note(
        `${counted(unjudged, "label")} could not be judged: too rare to learn, or on every row. Their tags are kept. `,
        link("Check them yourself", () => sheet.open(UNJUDGED)),
      ),
    );
  probabilityHistogram(spread, report.histogram);
  confusionsSection(report.confusions, (name) =>
    sheet.open(
      DOUBTFUL,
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

function qualitySection(quality) {
  const basis =
    quality.checkedRows > 0
      ? `These shares come from ${counted(quality.checkedRows, "row")} that were drawn at random and checked in full.`
      : "Tags alone cannot say how many of them are wrong, so this is a guess from other data sets.";
  const size = `${counted(report.rows, "row")} have ${counted(report.tags, "tag")} of ${counted(report.labels.length, "label")}. `;
  section(page, "quality", "How good the tags are", [size, basis]).append(qualityGauges(quality));
}

/** Each bin has the tags that stay and those that are dropped. */
function probabilityHistogram(parent, bins) {
  figure(parent, "probabilities", "Histogram of the tags' probabilities", (svg, width) => {
    const y = d3.scaleLinear([0, d3.max(bins, (bin) => d3.sum(bin)) || 1], [120, 16]).nice(3);
    const left = 12 + textWidth(count(y.domain()[1]), 11);
    const x = d3.scaleLinear([0, 1], [left + 4, width - 12]);
    const step = (x(1) - x(0)) / bins.length;
    bins.forEach(([kept, dropped], bin) => {
      for (const [size, fill] of [
        [kept + dropped, POSITIVE],
        [dropped, PINNED],
      ]) {
        const height = size && Math.max(1.5, y(0) - y(size));
        const bar = { x: x(0) + bin * step + 0.5, y: y(0) - height, width: step - 1, height };
        const text = `${counted(kept + dropped, "tag")}, ${count(dropped)} dropped`;
        tooltip(shape(svg, "rect", { ...bar, fill }), text);
      }
    });
    drawAxis(
      svg,
      d3.axisLeft(y).tickValues(y.ticks(3).filter(Number.isInteger)).tickFormat(count),
      left,
      0,
    );
    drawAxis(svg, d3.axisBottom(x).ticks(5), 0, y(0));
    write(svg, "tags by probability of being true", x(0.5), y(0) + 30, { "text-anchor": "middle" });
    const entries = [
      { text: "kept", mark: dotMark(POSITIVE) },
      { text: `dropped in ${wording.corrected}`, mark: dotMark(PINNED) },
    ];
    return legend(svg, entries, y(0) + 40, width);
  });
}

function reviewSection({ isCut, ids, contents }) {
  const box = section(page, "review", "Review", [
    ...sentence(`Is the label true of the row? Mark some, download them, and ${wording.verified}. `),
    keysHint(),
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
