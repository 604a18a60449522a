// The network's columns of data as linked nodes, edges and communities.

/** How edges are drawn and named. An edge of a categorical variable has a size but no sign. */
const POSITIVE = { id: "positive", name: "positive", colour: "#46617f" };
const NEGATIVE = { id: "negative", name: "negative", colour: "#d6452f", isDashed: true };
const UNSIGNED = { id: "unsigned", name: "no sign", colour: "#a08a5c" };
const NO_COMMUNITY = "#b4bcc6";

/** A variable's measures, by the names of their columns. */
const MEASURES = [
  "strength",
  "expected_influence",
  "closeness",
  "betweenness",
  "bridge_strength",
  "bridge_influence",
  "group_bridge_strength",
  "group_bridge_influence",
  "predictability",
];

const measureName = (key) => key.replace(/^(in|out)_/, "$1-").replaceAll("_", " ");

/** Closeness is small and betweenness large, so decimal places would not serve both. */
const measureText = (key, value) => (key.endsWith("ness") ? d3.format(",.3~r") : twoPlaces)(value);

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
  const isMain = level.isMain;
  const communities = d3
    .range(isMain ? data.communities : level.count)
    .map((index) => ({ number: index + 1, colour: colour(index), members: [] }));
  const nodes = data.variables.map((variable, index) => {
    const numbered = isMain ? variable.memberships : [[level.numbers[index], 1]];
    const memberships = numbered
      .filter(([number]) => number > 0)
      .map(([number, share]) => ({ community: communities[number - 1], share }));
    const [x, y] = level.places[index] ?? [];
    const own = isMain ? variable : atOtherLevel(variable, level.bridges[index]);
    return { ...own, position: index, x, y, memberships, home: memberships[0]?.community ?? null };
  });
  const edges = data.edges.map((fields) => edgeOf(fields, nodes));
  connect(nodes, edges);
  for (const node of d3.sort(nodes, (node) => -node.strength)) {
    for (const { community } of node.memberships) community.members.push(node);
  }
  return { nodes, edges, communities };
}

/** Only the main level's communities were resampled. */
function atOtherLevel(variable, [bridge_strength, bridge_influence]) {
  const intervals = { ...variable.intervals, bridge_strength: null, bridge_influence: null };
  return { ...variable, bridge_strength, bridge_influence, intervals, stability: null };
}

const edgeOf = ([from, to, weight, probability, signed, stability, low, high], nodes) => ({
  from: nodes[from],
  to: nodes[to],
  weight,
  probability,
  kind: !signed ? UNSIGNED : weight < 0 ? NEGATIVE : POSITIVE,
  stability,
  low,
  high,
});

const edgeName = ({ from, to, isLagged }) => `${from.name} ${isLagged ? "→" : "–"} ${to.name}`;

/** Gives each node its own edges. */
function connect(nodes, edges) {
  for (const node of nodes) node.edges = [];
  for (const edge of edges) {
    edge.from.edges.push(edge);
    if (edge.to !== edge.from) edge.to.edges.push(edge);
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
