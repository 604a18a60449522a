// The temporal and between-subject networks, which follow the explorer's layout and controls.

const strengthOf = (node) => d3.sum(node.edges, (edge) => Math.abs(edge.weight));

/** One of the two as nodes and edges. Its nodes inherit their places from the network's. */
function timeGraph(network, key) {
  const nodes = network.nodes.map((node) => Object.create(node));
  const isLagged = key === "temporal";
  const edges = network.time[key].map((fields) => ({ ...edgeOf(fields, nodes), isLagged }));
  connect(nodes, edges);
  for (const node of nodes) {
    const [into, out] = network.time.strengths[node.position];
    node.strength = isLagged ? into + out : strengthOf(node);
  }
  return { nodes, edges };
}

const timeNetworks = (time) => [
  { key: "temporal", title: "Temporal", sizeName: "in- and out-strength" },
  ...(time.has_between ? [{ key: "between", title: "Between subjects", sizeName: "strength" }] : []),
];

/** Adds the section, and returns a function that follows the explorer's network and state. */
function timeSection(parent, time, explorer) {
  const explanation =
    "An arrow says that a variable predicts another at the next time, given the rest, and a loop that it predicts itself. " +
    (time.within_subjects ? "" : "With two waves, that mixes change within subjects with differences between them. ") +
    (time.has_between ? "The between-subject network joins the subjects' means. " : "") +
    "The layout and the controls are those above.";
  const grid = section(parent, "time", "Over time", explanation).appendChild(block("pair"));
  const parts = timeNetworks(time).map((part) => {
    const box = grid.appendChild(block(""));
    const actions = { choose: (node) => explorer().choose(node && Object.getPrototypeOf(node)) };
    const view = new GraphView(box, part.key, {}, actions);
    return { ...part, view, list: box.appendChild(block("listing")) };
  });
  let shown;
  return (network, state) => {
    for (const part of parts) {
      const { key, title, sizeName, view, list } = part;
      if (network !== shown) part.graph = timeGraph(network, key);
      const { nodes, edges } = part.graph;
      const chosen = nodes[state.chosen?.position];
      Object.assign(view.state, state, selection(chosen, state));
      if (network !== shown) {
        const scale = figureScale(nodes, edgesFrom(edges, network.cut));
        const look = { title, sizeName, outlines: true, hasProbabilities: true };
        view.show(byProminence(nodes), edges, { ...scale, ...look });
      }
      view.redrawSoon();
      list.replaceChildren(...edgeTable(edgesFrom(chosen?.edges ?? edges, state.cut, state.minWeight)));
    }
    shown = network;
  };
}

const edgeTable = (edges) =>
  edges.length === 0
    ? [note("No edge passes the filters.")]
    : shortTable(["Edge", "Weight", "Probability"], edges, (edge) => [
        edgeName(edge),
        twoPlaces(edge.weight),
        twoPlaces(edge.probability),
      ]).filter(Boolean);
