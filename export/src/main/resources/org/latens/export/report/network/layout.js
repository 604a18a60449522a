// Positions by community: communities are placed first, then each variable settles near its own,
// or between them if it has several. d3's simulation is seeded, so a report always looks the same.

const SPACING = 10;
const LINKS_PER_NODE = 6;
const LARGEST_RING = 14;

/** Discs for the communities, those with more between them lying closer. */
function placeCommunities({ groups, joins }) {
  const discs = d3.sort(groups.values(), (group) => -group.members.length);
  for (const disc of discs) disc.radius = SPACING * (1.4 * Math.sqrt(disc.members.length) + 0.6);
  const heavy = heavyWeight(joins);
  const links = joins
    .slice(0, 3 * discs.length)
    .map((join) => ({
      source: join.from,
      target: join.to,
      pull: Math.min(1, join.weight / heavy),
    }));
  const touching = (link) => link.source.radius + link.target.radius;
  const simulation = d3
    .forceSimulation(discs)
    .stop()
    .force(
      "link",
      d3
        .forceLink(links)
        .distance(touching)
        .strength((link) => 0.5 * link.pull),
    )
    .force(
      "charge",
      d3.forceManyBody().strength((disc) => -4 * disc.radius),
    )
    .force("x", d3.forceX().strength(0.05))
    .force("y", d3.forceY().strength(0.05));
  // Discs pass through each other at first, so that they can reach their neighbours.
  simulation.tick(60);
  simulation
    .force("charge", null)
    .force("x", d3.forceX().strength(0.04))
    .force("y", d3.forceY().strength(0.1));
  simulation
    .force("collide", d3.forceCollide((disc) => disc.radius).iterations(3))
    .alpha(0.6)
    .tick(200);
  return discs;
}

/** Sets x and y on the nodes, with the long side of the drawing along x. */
function layOut(nodes, edges) {
  const graph = communityGraph(nodes, edges);
  placeCommunities(graph);
  const edgesOf = new Map(nodes.map((node) => [node, []]));
  for (const edge of edges) {
    edgesOf.get(edge.from).push(edge);
    edgesOf.get(edge.to).push(edge);
  }
  for (const { members } of graph.groups.values()) {
    members.forEach((node, rank) => anchor(node, rank, graph.groups, edgesOf.get(node).length > 0));
  }
  const rings = [...graph.groups.values()]
    .filter(({ home }) => home || graph.groups.size === 1)
    .map(pinToRing);
  const ticks = nodes.length > 600 ? 70 : 240;
  const simulation = d3.forceSimulation(nodes).stop();
  // Springs alone draw neighbours together through one another, so that little is left tangled.
  const links = springs(nodes, edges);
  simulation.force("link", links.distance(0)).alpha(0.5).tick(6);
  simulation
    .alpha(1)
    .alphaDecay(1 - 0.005 ** (1 / ticks))
    .force("link", links.distance(2.4 * SPACING))
    .force(
      "charge",
      d3
        .forceManyBody()
        .strength(-22)
        .distanceMax(8 * SPACING)
        .theta(1.1),
    )
    .force(
      "collide",
      d3
        .forceCollide((node) => (node.memberships.length > 1 ? 1.1 : 0.85) * SPACING)
        .iterations(rings.flat().length ? 3 : 1),
    )
    .force(
      "x",
      d3.forceX((node) => node.anchor.x).strength((node) => node.anchor.pull),
    )
    .force(
      "y",
      d3.forceY((node) => node.anchor.y).strength((node) => node.anchor.pull),
    )
    .tick(ticks);
  for (const ring of rings) untangle(ring, edgesOf);
  turnToFit(nodes);
}

/**
 * Ties a node to its community's centre, and starts it on a spiral around that. A shared node is
 * tied to the rim that faces its other communities: halfway to them could be inside a third.
 */
function anchor(node, rank, groups, linked) {
  const home = groups.get(node.home);
  const others = node.memberships
    .slice(1)
    .map(({ community }) => groups.get(community))
    .filter(Boolean);
  const [dx, dy] = ["x", "y"].map(
    (axis) => d3.mean(others, (other) => other[axis] - home[axis]) ?? 0,
  );
  const reach = Math.min(0.5, home.radius / (Math.hypot(dx, dy) || 1));
  const [x, y] = [home.x + reach * dx, home.y + reach * dy];
  const pull = others.length ? 0.5 : node.home || !linked ? 0.16 : 0.03;
  const distance = SPACING * Math.sqrt(rank + 0.5);
  const angle = rank * Math.PI * (3 - Math.sqrt(5));
  Object.assign(node, { anchor: { x, y, pull }, vx: 0, vy: 0, fx: null, fy: null });
  Object.assign(node, { x: x + distance * Math.cos(angle), y: y + distance * Math.sin(angle) });
}

/** Pins a small community's unshared variables to a circle, where no edge passes under a node. */
function pinToRing({ members, order, x, y, radius }) {
  const ring = members.filter((node) => node.memberships.length < 2);
  if (ring.length < 3 || ring.length > LARGEST_RING) return [];
  ring.forEach((node, place) => {
    // Rings start at different angles, or edges between two of them would lie on top of each other.
    const angle = (2 * Math.PI * place) / ring.length + 0.9 * order;
    node.fx = x + 0.6 * radius * Math.cos(angle);
    node.fy = y + 0.6 * radius * Math.sin(angle);
  });
  return ring;
}

/** Swaps places on a ring for as long as that shortens its members' edges. */
function untangle(ring, edgesOf) {
  const length = ({ from, to, weight }) =>
    Math.abs(weight) * Math.hypot(from.x - to.x, from.y - to.y);
  const cost = (pair) => d3.sum(pair, (node) => d3.sum(edgesOf.get(node), length));
  const swap = ([a, b]) => ([a.x, a.y, b.x, b.y] = [b.x, b.y, a.x, a.y]);
  for (let improved = true; improved;) {
    improved = false;
    for (const pair of d3.cross(ring, ring)) {
      const before = cost(pair);
      swap(pair);
      if (cost(pair) < before * (1 - 1e-9)) improved = true;
      else swap(pair);
    }
  }
}

/** Edges pull by size, and only weakly across communities, which therefore stay apart. */
function springs(nodes, edges) {
  const strongest = edges.slice(0, LINKS_PER_NODE * nodes.length);
  const heavy = heavyWeight(strongest);
  const ends = strongest.flatMap((edge) => [edge.from, edge.to]);
  const degrees = d3.rollup(
    ends,
    (own) => own.length,
    (node) => node,
  );
  const links = strongest.map(({ from, to, weight }) => {
    const across = from.home && to.home && from.home !== to.home;
    const size = Math.min(1, Math.abs(weight) / heavy);
    const degree = Math.min(degrees.get(from), degrees.get(to));
    return { source: from, target: to, pull: ((across ? 0.08 : 1) * size) / degree };
  });
  return d3.forceLink(links).strength((link) => link.pull);
}

/** Turns the points to the angle at which they best fill a landscape figure. */
function turnToFit(points) {
  const turned = ({ x, y }, angle) => [
    x * Math.cos(angle) + y * Math.sin(angle),
    y * Math.cos(angle) - x * Math.sin(angle),
  ];
  const best = d3.least(d3.range(0, Math.PI, Math.PI / 36), (angle) => {
    const [width, height] = d3
      .transpose(points.map((point) => turned(point, angle)))
      .map((values) => d3.max(values) - d3.min(values));
    return width + 1.4 * height;
  });
  for (const point of points) [point.x, point.y] = turned(point, best);
}

/** Maps laid-out points into a box, turned if the box is tall, and stretched a little. Its height may shrink. */
function projection(points, width, height, margin) {
  const [across, down] = width >= height ? ["x", "y"] : ["y", "x"];
  const [left, right] = d3.extent(points, (point) => point[across]);
  const [top, bottom] = d3.extent(points, (point) => point[down]);
  const roomX = (width - 2 * margin.x) / Math.max(right - left, 6 * SPACING);
  const roomY = (height - 2 * margin.y) / Math.max(bottom - top, 6 * SPACING);
  const scaleX = Math.min(roomX, 1.35 * roomY);
  const scaleY = Math.min(roomY, 1.25 * roomX);
  const fitHeight = Math.max(200, Math.ceil((bottom - top) * scaleY + 2 * margin.y));
  return {
    height: fitHeight,
    unit: Math.min(scaleX, scaleY) * SPACING,
    place: (point) => [
      width / 2 + (point[across] - (left + right) / 2) * scaleX,
      fitHeight / 2 + (point[down] - (top + bottom) / 2) * scaleY,
    ],
    invert: ([x, y]) => ({
      [across]: (left + right) / 2 + (x - width / 2) / scaleX,
      [down]: (top + bottom) / 2 + (y - fitHeight / 2) / scaleY,
    }),
  };
}
