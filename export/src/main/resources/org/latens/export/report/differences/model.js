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
  return { pooled, groups, pairs, level, by: summary.by };
}

/**
 * A community takes the colour of the model's community that it shares most of these nodes with, if
 * that is still free, and otherwise one that the model lacks.
 */
function borrowColours({ communities }, model, nodes) {
  const overlaps = d3.flatRollup(
    nodes,
    (shared) => shared.length,
    (node) => node.home,
    (node) => model.nodes[node.position].home,
  );
  const matched = new Set();
  for (const [own, other] of d3.sort(overlaps, ([, , size]) => -size)) {
    if (!own || !other || matched.has(own) || matched.has(other)) continue;
    own.colour = other.colour;
    matched.add(own).add(other);
  }
  const taken = new Set(model.communities.map((community) => community.colour));
  const spare = d3.range(taken.size + communities.length).map(colour).filter((hue) => !taken.has(hue));
  for (const community of communities) if (!matched.has(community)) community.colour = spare.shift();
}

/** A pair's two networks, coloured so that just the variables that move change colour. */
function networksOf({ groups, pooled }, pair) {
  const [first, second] = [groups.get(pair.group_a), groups.get(pair.group_b)];
  const moves = new Set(pair.moves);
  borrowColours(first, pooled, first.nodes);
  borrowColours(
    second,
    first,
    second.nodes.filter((node) => !moves.has(node.name)),
  );
  return [first, second];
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
