// Each group's network and each pair's tests, all on the layout of the pooled network.

function differencesModel({ pooled: pooledData, networks, contrasts, temporalContrasts, level, summary }) {
  const pooled = networkModel(pooledData, summary.figure);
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
  const pairs = contrasts.map((contrast, index) => ({
    ...summary.contrasts[index],
    ...testsOf(contrast),
    temporal: temporalContrasts[index] && {
      ...summary.temporal_contrasts[index],
      ...testsOf(temporalContrasts[index]),
      isLagged: true,
    },
  }));
  return { pooled, groups, pairs, level, by: summary.by };
}

const testsOf = ({ tests, centralities, moveQ }) => ({
  moveQ,
  tests: tests.map(([from, to, a, b, signed, p, q]) => ({ from, to, a, b, signed, p, q })),
  centralities: centralities.map(([node, measure, a, b, p, q]) => ({ node, measure, a, b, p, q })),
});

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

/** A weight below this is as good as none, so its sign is not worth telling. */
const LEAST_TOLD_WEIGHT = 0.05;

/** How an edge differs: colour says where it is stronger, and dashes that there it is negative. */
function differenceKind({ a, b, signed }, { group_a, group_b }) {
  if (a * b < 0 && Math.min(Math.abs(a), Math.abs(b)) >= LEAST_TOLD_WEIGHT) {
    const [positive, negative] = a > 0 ? [group_a, group_b] : [group_b, group_a];
    const name = `positive in ${positive}, negative in ${negative}`;
    return { id: "opposite", name, colour: "#b3541e", isDashed: a < 0 };
  }
  const isFirst = Math.abs(a) > Math.abs(b);
  const isDashed = (isFirst ? a : b) < 0;
  const sign = !signed ? "" : isDashed ? "negative, " : "positive, ";
  return {
    id: isFirst ? "stronger-a" : "stronger-b",
    name: `${sign}stronger in ${isFirst ? group_a : group_b}`,
    colour: isFirst ? "#0b5d47" : "#5d1a80",
    isDashed,
  };
}

/** The pooled network's nodes, joined by the edges that differ between a pair of groups. */
function differenceGraph({ pooled, level }, pair) {
  const nodes = pooled.nodes.map((node) => Object.create(node));
  const kinds = new Map();
  const differing = pair.tests
    .filter(({ q }) => q <= level)
    .map((test) => {
      const kind = differenceKind(test, pair);
      if (!kinds.has(kind.name)) kinds.set(kind.name, kind);
      const ends = { from: nodes[test.from], to: nodes[test.to], isLagged: pair.isLagged };
      return { ...ends, weight: test.a - test.b, kind: kinds.get(kind.name) };
    });
  const edges = d3.sort(differing, (edge) => -Math.abs(edge.weight));
  connect(nodes, edges);
  return { nodes, edges };
}
