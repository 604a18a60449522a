// Each group's network and each pair's tests, all on the layout of the pooled network.

function differencesModel({ pooled: pooledData, networks, contrasts, level, summary }) {
  const pooled = networkModel(pooledData, summary.figure);
  layOut(byProminence(pooled.nodes), edgesFrom(pooled.edges, pooled.cut));
  const groups = new Map(
    networks.map((data, index) => {
      const network = networkModel(data, summary.figure);
      for (const node of network.nodes) {
        const { x, y } = pooled.nodes[node.position];
        Object.assign(node, { x, y });
      }
      borrowColours(network, pooled);
      return [summary.groups[index].name, network];
    }),
  );
  const pairs = contrasts.map(({ tests, moveQ }, index) => {
    const totals = summary.contrasts[index];
    return {
      ...totals,
      moveQ,
      tests: tests.map(([from, to, a, b, signed, p, q]) => ({ from, to, a, b, signed, p, q })),
    };
  });
  return { pooled, groups, pairs, level };
}

/** A community takes the colour of the pooled one that it shares most with, if that is still free. */
function borrowColours({ nodes, communities }, pooled) {
  const overlaps = d3.flatRollup(
    nodes,
    (shared) => shared.length,
    (node) => node.home,
    (node) => pooled.nodes[node.position].home,
  );
  const matched = new Set();
  for (const [own, model] of d3.sort(overlaps, ([, , size]) => -size)) {
    if (!own || !model || matched.has(own) || matched.has(model)) continue;
    own.colour = model.colour;
    matched.add(own).add(model);
  }
  communities
    .filter((community) => !matched.has(community))
    .forEach((community, index) => (community.colour = colour(pooled.communities.length + index)));
}

/** The pooled network's nodes, joined by the edges that differ between a pair of groups. */
function differenceGraph({ pooled, level }, pair) {
  const inA = { id: "higher-a", name: `higher in ${pair.group_a}`, colour: "#17856a" };
  const inB = { id: "higher-b", name: `higher in ${pair.group_b}`, colour: "#8a3fb0", isDashed: true };
  const { nodes } = pooled;
  const differing = pair.tests
    .filter(({ q }) => q <= level)
    .map(({ from, to, a, b }) => ({
      from: nodes[from],
      to: nodes[to],
      weight: a - b,
      kind: a > b ? inA : inB,
    }));
  const edges = d3.sort(differing, (edge) => -Math.abs(edge.weight));
  connect(nodes, edges);
  return { nodes, edges };
}
