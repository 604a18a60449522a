// Each variable's centralities, and how they hold up with fewer rows.

const MOST_CENTRAL = 60;
const CENTRALITIES = [
  { key: "strength", name: "strength" },
  { key: "influence", name: "expected influence" },
  { key: "bridge", name: "bridge strength" },
  { key: "predictability", name: "predictability" },
];

function centralitySection(parent, { nodes, resampled }) {
  const measures = CENTRALITIES.filter(({ key }) => nodes.some((node) => node[key]));
  if (measures.length === 0) return;
  const explanation =
    "Strength and expected influence sum a variable's absolute and signed weights, those of unlisted pairs too; bridge strength is the part into other communities. " +
    "Predictability is the share of its variance that the others explain in held-out rows. " +
    (resampled ? "Lines are 95% intervals." : "Fit with resamples for intervals.") +
    (nodes.length > MOST_CENTRAL ? ` The first ${MOST_CENTRAL} variables are shown.` : "");
  const box = section(parent, "centralities", "Centralities", explanation);
  let order = measures[0];
  const select = choice(
    "Order",
    measures.map(({ name }) => name),
    (index) => {
      order = measures[index];
      redraw();
    },
  );
  box.append(block("controls", element("label", {}, "Order by", select)));
  const { redraw } = figure(box, "centralities", "Centralities by variable", (svg, width) => {
    const first = d3.sort(nodes, (node) => -(node[order.key] ?? -Infinity)).slice(0, MOST_CENTRAL);
    return drawCentralities(svg, first, width < 600 ? [order] : measures, width);
  });
}

function drawCentralities(svg, nodes, measures, width) {
  const longest = d3.max(nodes, (node) => textWidth(node.name, 11));
  const left = 10 + Math.min(longest, measures.length > 1 ? 200 : 0.45 * width);
  const column = (width - left) / measures.length;
  const y = (row) => 30 + 15 * row;
  const bottom = y(nodes.length) - 4;
  nodes.forEach((node, row) => {
    const style = { "text-anchor": "end", "font-size": 11 };
    write(svg, fitted(node.name, left - 9, 11), left - 8, y(row), style);
    shape(svg, "path", { d: `M${left},${y(row)}H${width}`, stroke: RULE });
  });
  measures.forEach(({ key, name }, index) => {
    const reach = [0, ...nodes.flatMap((node) => [node[key], ...(node.intervals[key] ?? [])])];
    const range = [left + index * column + 14, left + (index + 1) * column - 14];
    const x = d3.scaleLinear(d3.extent(reach), range).nice(3);
    write(svg, name, d3.mean(range), 9, { "text-anchor": "middle", "font-weight": "bold" });
    shape(svg, "path", { d: `M${x(0)},20V${bottom}`, stroke: MUTED, "stroke-dasharray": "3 3" });
    drawAxis(svg, d3.axisBottom(x).ticks(3), 0, bottom);
    nodes.forEach((node, row) => {
      if (node[key] == null) return;
      const fill = node.home?.colour ?? NO_COMMUNITY;
      const ends = node.intervals[key]?.map(x);
      const line = { class: "interval", stroke: fill, "stroke-width": 1.5 };
      if (ends) shape(svg, "path", { d: `M${ends[0]},${y(row)}H${ends[1]}`, ...line });
      const dot = shape(svg, "circle", { cx: x(node[key]), cy: y(row), r: 3.2, fill });
      tooltip(dot, `${node.name}: ${threePlaces(node[key])}`);
    });
  });
  return bottom + 24;
}

/** The centralities in the summary's `centrality_stability`. */
const droppedMeasures = (stability) =>
  Object.entries(stability ?? {})
    .filter(([, found]) => found?.coefficient != null)
    .map(([key, found]) => ({ name: key.replaceAll("_", " "), ...found }));

function droppingSection(parent, stability) {
  const measures = droppedMeasures(stability);
  if (measures.length === 0) return;
  const box = section(
    parent,
    "dropping",
    "Centralities as rows are dropped",
    "The coefficient is the largest share of rows that can go while 95% of subsamples keep a correlation of 0.7 with the centralities from all rows. " +
      "Below 0.25, do not interpret the variables' order; 0.5 is the usual aim.",
  );
  const rows = measures.map(({ name, coefficient }) => [name, d3.format(".3~f")(coefficient)]);
  box.append(table(["Centrality", "Correlation stability coefficient"], rows));
  lineChart(box, "centrality-stability", {
    xLabel: "share of the rows dropped",
    yLabel: "mean correlation with all rows",
    series: measures.map(({ name, correlations }) => ({
      name,
      points: d3.zip([0, ...stability.dropped], [1, ...correlations]),
    })),
  });
}
