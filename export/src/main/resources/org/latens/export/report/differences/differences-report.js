// The page for a comparison of groups.

const pText = (p) => (p == null ? "" : d3.format(p < 0.001 ? ".1e" : ".2~r")(p));

function differencesReport(model, summary) {
  const { pooled, groups, pairs } = model;
  tellApart(pooled.nodes.map((node) => node.name));
  facts([
    [count(groups.size), `groups of ${summary.by}`],
    [count(pooled.nodes.length), "variables"],
    [count(summary.samples), "rows"],
    [pText(summary.structure_p), "p for one structure"],
    [pText(summary.strength_p), "p for one total strength"],
    [count(d3.sum(pairs, (pair) => pair.edges_differing)), `edges differ at q ≤ ${model.level}`],
  ]);
  if (summary.temporal_contrasts) {
    page.append(note("This page shows the contemporaneous networks. The tests of the temporal networks are in temporal-differences.csv."));
  }
  totalsSection(pairs);
  const box = section(
    page,
    "graph",
    "The groups and their difference",
    "All three figures have the layout of the pooled network. A smaller group shows fewer edges even if nothing differs, so only the third figure says what does.",
  );
  const tests = element("div", { id: "tests" });
  const grid = block("pair");
  const moves = section(page, "moves", "Variables that change community").appendChild(block(""));
  if (pairs.length > 1) {
    const names = pairs.map((pair) => `${pair.group_a} and ${pair.group_b}`);
    const select = choice("Pair of groups", names, (index) => show(pairs[index]));
    box.append(block("controls", element("label", {}, "Compare", select)));
  }
  const comparison = new Comparison(box, grid, model);
  grid.append(tests);
  function show(pair) {
    comparison.show(pair);
    tests.replaceChildren(...testsPanel(pair, model, comparison).filter(Boolean));
    moves.replaceChildren(...movesPanel(pair, model, comparison).filter(Boolean));
  }
  show(pairs[0]);
  methodsSection(page, report.methods);
  runDetails();
}

function totalsSection(pairs) {
  const explanation =
    "Total strength sums the absolute weights, less what noise adds at each group's size." +
    (pairs.length > 1 ? " These p-values are not adjusted for the other pairs of groups." : "");
  const rows = pairs.map((pair) => [
    `${pair.group_a} and ${pair.group_b}`,
    pText(pair.structure_p),
    `${twoPlaces(pair.strength_a)} and ${twoPlaces(pair.strength_b)}`,
    pText(pair.strength_p),
    `${count(pair.edges_differing)} of ${count(pair.edges_tested)}`,
  ]);
  const header = ["Groups", "Structure p", "Total strengths", "Strength p", "Edges that differ"];
  section(page, "totals", "Tests", explanation).append(table(header, rows));
}

function testsPanel(pair, { pooled: { nodes }, level }, actions) {
  const header = ["Edge", pair.group_a, pair.group_b, "p", "q"];
  return [
    element("h3", {}, "The edges with the smallest p-values"),
    note(`Partial correlations, with none set to 0. Those in bold differ at q ≤ ${level}.`),
    ...shortTable(header, pair.tests, ({ from, to, a, b, signed, p, q }) => [
      element("span", {}, nodeLink(nodes[from], actions), " – ", nodeLink(nodes[to], actions)),
      weightText(a, signed),
      weightText(b, signed),
      pText(p),
      element(q <= level ? "strong" : "span", {}, pText(q)),
    ]),
    pair.tests.some(({ signed }) => !signed) && note(UNSIGNED_NOTE),
  ];
}

function movesPanel(pair, { pooled, groups }, actions) {
  if (pair.moves.length === 0) return [note("None does.")];
  const byName = d3.index(pooled.nodes, (node) => node.name);
  const homeIn = (group, { position }) => {
    const { home } = groups.get(group).nodes[position];
    return home ? element("span", {}, swatch(home), home.number) : "none";
  };
  const moves = pair.moves.map((name, index) => ({ node: byName.get(name), q: pair.moveQ[index] }));
  const header = ["Variable", pair.group_a, pair.group_b, "Least q of its edges"];
  return [
    note("A move is a description and not a test: believe it where one of its edges differs."),
    ...shortTable(
      header,
      d3.sort(moves, ({ q }) => q ?? 1),
      ({ node, q }) => [
        nodeLink(node, actions),
        homeIn(pair.group_a, node),
        homeIn(pair.group_b, node),
        pText(q),
      ],
    ),
  ];
}

differencesReport(differencesModel(report), report.summary);
