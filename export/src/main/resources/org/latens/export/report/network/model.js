// The network's columns of data as linked nodes, edges and communities.

/** How edges are drawn and named. An edge of a categorical variable has a size but no sign. */
const POSITIVE = { id: "positive", name: "positive", colour: "#46617f" };
const NEGATIVE = { id: "negative", name: "negative", colour: "#d6452f", isDashed: true };
const UNSIGNED = { id: "unsigned", name: "no sign", colour: "#a08a5c" };
const NO_COMMUNITY = "#b4bcc6";

/** The network at its main level; `atLevel` gives the others. `figure` is the summary's. */
function networkModel(data, figure) {
  const models = new Map();
  const shared = { ...data, minWeight: figure?.min_weight ?? 0, atLevel };
  function atLevel(level) {
    if (!models.has(level)) {
      const parts = linked(data, data.levels[level]);
      const groups = assignGroups(parts.nodes, figure?.groups ?? []);
      models.set(level, { ...shared, ...parts, groups, level });
    }
    return models.get(level);
  }
  return atLevel(data.levels.findIndex((level) => level.isMain));
}

/** Only the main level has overlaps. */
function linked(data, level) {
  const isMain = level?.isMain ?? true;
  const communities = d3
    .range(isMain ? data.communities : level.count)
    .map((index) => ({ number: index + 1, colour: colour(index), members: [] }));
  const nodes = data.variables.map((variable, index) => {
    const numbered = isMain ? variable.memberships : [[level.numbers[index], 1]];
    const memberships = numbered
      .filter(([number]) => number > 0)
      .map(([number, share]) => ({ community: communities[number - 1], share }));
    return { ...variable, position: index, memberships, home: memberships[0]?.community ?? null };
  });
  const edges = data.edges.map(([from, to, weight, probability, signed, stability, low, high]) => ({
    from: nodes[from],
    to: nodes[to],
    weight,
    probability,
    kind: !signed ? UNSIGNED : weight < 0 ? NEGATIVE : POSITIVE,
    stability,
    low,
    high,
  }));
  connect(nodes, edges);
  for (const node of d3.sort(nodes, (node) => -node.strength)) {
    for (const { community } of node.memberships) community.members.push(node);
  }
  return { nodes, edges, communities };
}

/** Gives each node its own edges. */
function connect(nodes, edges) {
  for (const node of nodes) node.edges = [];
  for (const edge of edges) {
    edge.from.edges.push(edge);
    edge.to.edges.push(edge);
  }
}

/** Gives each node the groups that the user named, and returns them all. */
function assignGroups(nodes, lines) {
  const names = [...new Set(lines.map((line) => line.group))];
  const groups = new Map(names.map((name, index) => [name, { name, colour: colour(index) }]));
  const byVariable = d3.group(lines, (line) => line.variable);
  for (const node of nodes) {
    node.groups = (byVariable.get(node.name) ?? []).map((line) => groups.get(line.group));
  }
  return [...groups.values()];
}

/** The edges at or above a probability, if the method gives any, and of at least a size. */
const edgesFrom = (edges, cut, minWeight = 0) =>
  edges.filter((edge) => (edge.probability ?? 1) >= cut && Math.abs(edge.weight) >= minWeight);

const otherEnd = (edge, node) => (edge.from === node ? edge.to : edge.from);

const weightText = (weight, isSigned) => (isSigned ? "" : "±") + twoPlaces(weight);

/** Shared variables first, then the strongest: the order in which they get room and names. */
const byProminence = (nodes) =>
  d3.sort(
    nodes,
    (node) => -node.memberships.length,
    (node) => -node.strength,
  );

/** A community's strongest unshared variables, which stand in for a name, within a width. */
function leadingNames(community, most, width) {
  const names = d3
    .sort(
      community.members,
      (node) => node.home !== community,
      (node) => node.memberships.length > 1,
    )
    .slice(0, most)
    .map((node) => node.name);
  while (names.length > 1 && textWidth(names.join(", ")) > width) names.pop();
  const rest = community.members.length > names.length ? ", …" : "";
  return names.map((name) => fitted(name, width)).join(", ") + rest;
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
    if (!joins.has(key)) joins.set(key, { from, to, weight: 0, kind: POSITIVE });
    joins.get(key).weight += Math.abs(edge.weight);
  }
  return { groups, joins: d3.sort(joins.values(), (join) => -join.weight) };
}
