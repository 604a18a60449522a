// What resampling says of the edges and the memberships.

const MOST_INTERVALS = 30;
const LEAST_STABLE = 0.7;

function stabilitySections(parent, network, time) {
  const edges = edgesFrom(network.edges, network.cut).filter((edge) => edge.stability != null);
  const strongest = edges.filter((edge) => edge.low != null).slice(0, MOST_INTERVALS);
  if (strongest.length) {
    const explanation =
      "The strongest edges: the weight, its 95% interval from the resamples, and the share of them that have the edge.";
    weightIntervals(
      section(parent, "intervals", "Weights under resampling", explanation),
      strongest,
    );
  }
  const box = section(
    parent,
    "stability",
    "Stability",
    `The share of resamples in which an edge, or a variable's community, comes back.`,
  );
  const members = network.nodes.filter((node) => node.home && node.stability != null);
  stabilityHistogram(box, "edge", edges);
  stabilityHistogram(box, "membership", members);
  if (members.length) unstableSection(parent, members);
  const others = (time ? timeNetworks(time) : []).map(({ key, title }) => [
    title,
    edgesFrom(timeGraph(network, key).edges, network.cut),
  ]);
  unstableEdgesSection(parent, [["Contemporaneous", edges], ...others]);
}

/** `networks` are pairs of a title and the listed edges. */
function unstableEdgesSection(parent, networks) {
  const all = networks.flatMap(([title, edges]) => edges.map((edge) => ({ ...edge, title })));
  if (all.length === 0) return;
  const unstable = d3.sort(
    all.filter((edge) => edge.stability < LEAST_STABLE),
    (edge) => edge.stability,
  );
  const explanation = unstable.length
    ? `${count(unstable.length)} of the ${counted(all.length, "listed edge")} come back in under ${percent(LEAST_STABLE)} of the resamples. A fresh sample may well lack them.`
    : `Every listed edge comes back in ${percent(LEAST_STABLE)} of the resamples or more.`;
  const named = (title) => (networks.length > 1 ? [title] : []);
  const rows = shortTable(
    ["Edge", ...named("Network"), "Weight", "Stability"],
    unstable,
    (edge) => [
      edgeName(edge),
      ...named(edge.title),
      weightText(edge.weight, edge.kind !== UNSIGNED),
      twoPlaces(edge.stability),
    ],
    1 + named("").length,
  );
  section(parent, "unstable-edges", "Unstable edges", explanation).append(block("listing", rows));
}

function unstableSection(parent, members) {
  const unstable = d3.sort(
    members.filter((node) => node.stability < LEAST_STABLE),
    (node) => node.stability,
  );
  const explanation = unstable.length
    ? `These keep their main community in under ${percent(LEAST_STABLE)} of the resamples. Do not rest a conclusion on where they are.`
    : `Every variable keeps its main community in ${percent(LEAST_STABLE)} of the resamples or more.`;
  const rows = shortTable(["Variable", "Community at the main level", "Stability"], unstable, (node) => [
    node.name,
    node.home.number,
    twoPlaces(node.stability),
  ]);
  section(parent, "unstable", "Unstable variables", explanation).append(block("listing", rows));
}

function weightIntervals(parent, edges) {
  figure(parent, "weight-intervals", "Weights with their intervals", (svg, width) => {
    const left = Math.min(
      0.42 * width,
      16 + d3.max(edges, ({ from, to }) => textWidth(`${from.name} – ${to.name}`, 11)),
    );
    const reach = [0, ...edges.flatMap((edge) => [edge.low, edge.high, edge.weight])];
    const x = d3.scaleLinear(d3.extent(reach), [left + 6, width - 56]).nice(4);
    const bottom = 20 + 16 * edges.length;
    shape(svg, "path", { d: `M${x(0)},16V${bottom}`, stroke: MUTED, "stroke-dasharray": "3 3" });
    const rightAligned = { "text-anchor": "end", "font-size": 11 };
    write(svg, "stability", width - 1, 8, { ...rightAligned, fill: MUTED });
    edges.forEach((edge, row) => {
      const y = 26 + 16 * row;
      const stroke = edge.kind.colour;
      const names = [edge.from, edge.to].map((node) => node.name);
      const fits = textWidth(names.join(" – "), 11) <= left - 6;
      write(
        svg,
        (fits ? names : names.map((name) => fitted(name, left / 2 - 10, 11))).join(" – "),
        left - 4,
        y,
        rightAligned,
      );
      shape(svg, "path", {
        class: "interval",
        d: `M${x(edge.low)},${y}H${x(edge.high)}`,
        stroke,
        "stroke-width": 1.5,
      });
      shape(svg, "circle", { cx: x(edge.weight), cy: y, r: 3.2, fill: stroke });
      write(svg, twoPlaces(edge.stability), width - 1, y, rightAligned);
    });
    drawAxis(svg, d3.axisBottom(x).ticks(4), 0, bottom);
    write(svg, "weight", d3.mean(x.range()), bottom + 30, { "text-anchor": "middle" });
    return bottom + 40;
  });
}

function stabilityHistogram(parent, kind, items) {
  if (items.length === 0) return;
  const bins = d3.rollup(
    items,
    (bin) => bin.length,
    (item) => Math.min(9, Math.floor(10 * item.stability + 1e-9)),
  );
  figure(parent, `${kind}-stability`, `Histogram of ${kind} stability`, (svg, width) => {
    const x = d3.scaleLinear([0, 1], [12, width - 12]);
    const y = d3.scaleLinear([0, d3.max(bins.values())], [170, 18]);
    for (const [bin, size] of bins) {
      const bar = {
        x: x(bin / 10) + 1,
        y: y(size),
        width: x(0.1) - x(0) - 2,
        height: y(0) - y(size),
      };
      shape(svg, "rect", { ...bar, fill: MUTED });
      write(svg, count(size), x((bin + 0.5) / 10), y(size) - 8, {
        "text-anchor": "middle",
        "font-size": 11,
      });
    }
    drawAxis(svg, d3.axisBottom(x).ticks(5), 0, y(0));
    write(svg, `${counted(items.length, kind)} by stability`, x(0.5), y(0) + 30, {
      "text-anchor": "middle",
    });
    return y(0) + 40;
  });
}
