// The network's columns of data as linked nodes, edges and communities.

const POSITIVE = "#46617f";
const NEGATIVE = "#d6452f";
const UNSIGNED = "#a39a8a";
const NO_COMMUNITY = "#b4bcc6";

function networkModel(data) {
  const communities = d3
    .range(data.communities)
    .map((index) => ({ number: index + 1, colour: colour(index), members: [] }));
  const nodes = data.variables.map(({ memberships, ...variable }) => ({
    ...variable,
    memberships: memberships.map(([number, share]) => ({
      community: communities[number - 1],
      share,
    })),
    home: memberships.length ? communities[memberships[0][0] - 1] : null,
    edges: [],
  }));
  const edges = data.edges.map(([from, to, weight, probability, signed, stability, low, high]) => ({
    from: nodes[from],
    to: nodes[to],
    weight,
    probability,
    signed,
    stability,
    low,
    high,
  }));
  for (const edge of edges) {
    edge.from.edges.push(edge);
    edge.to.edges.push(edge);
  }
  for (const node of d3.sort(nodes, (node) => -node.strength)) {
    for (const { community } of node.memberships) community.members.push(node);
  }
  return { ...data, nodes, edges, communities };
}

/** The edges at or above a probability; all of them if the method gives none. */
const edgesFrom = (edges, cut) => edges.filter((edge) => (edge.probability ?? 1) >= cut);

/** An edge of a categorical variable has a size but no sign. */
const signOf = (edge) =>
  edge.signed === 0 ? "unsigned" : edge.weight < 0 ? "negative" : "positive";
const SIGN_COLOURS = { positive: POSITIVE, negative: NEGATIVE, unsigned: UNSIGNED };

const otherEnd = (edge, node) => (edge.from === node ? edge.to : edge.from);

/** A community's strongest unshared variables, which stand in for a name. */
function leadingNames(community, most) {
  const own = d3.sort(
    community.members,
    (node) => node.home !== community,
    (node) => node.memberships.length > 1,
  );
  return own
    .slice(0, most)
    .map((node) => node.name)
    .join(", ");
}

/** The size of a heavy edge. It comes from quantiles, so that outliers do not thin all the others. */
function heavyWeight(edges) {
  const quantile = (share) => d3.quantile(edges, share, (edge) => Math.abs(edge.weight));
  return Math.min(quantile(0.98), 4 * quantile(0.75)) || 1;
}

/** One node for each community, joined by the summed size of the edges between their variables. */
function communityGraph(nodes, edges) {
  const groups = new Map();
  for (const [home, members] of d3.group(nodes, (node) => node.home)) {
    groups.set(home, { home, members, order: groups.size });
  }
  const joins = new Map();
  for (const edge of edges) {
    const [from, to] = d3.sort(
      [groups.get(edge.from.home), groups.get(edge.to.home)],
      (group) => group.order,
    );
    if (from === to) continue;
    const key = from.order * groups.size + to.order;
    if (!joins.has(key)) joins.set(key, { from, to, weight: 0 });
    joins.get(key).weight += Math.abs(edge.weight);
  }
  return { groups, joins: d3.sort(joins.values(), (join) => -join.weight) };
}
