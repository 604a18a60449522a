// Positions by community: communities are placed first, then each variable settles near its own,
// or between them if it has several. d3's simulation is seeded, so a report always looks the same.

const SPACING = 10;
const LINKS_PER_NODE = 6;
const LARGEST_RING = 9;

/** Discs for the communities, those with more between them lying closer. */
function placeCommunities({ groups, joins }) {
  const discs = d3.sort(groups.values(), (group) => -group.members.length);
  for (const disc of discs) disc.radius = SPACING * (1.4 * Math.sqrt(disc.members.length) + 0.6);
  const heavy = heavyWeight(joins);
  const links = joins.slice(0, 3 * discs.length)
    .map((join) => ({ source: join.from, target: join.to, pull: Math.min(1, join.weight / heavy) }));
  const touching = (link) => link.source.radius + link.target.radius;
  const simulation = d3.forceSimulation(discs).stop()
    .force("link", d3.forceLink(links).distance(touching).strength((link) => 0.5 * link.pull))
    .force("charge", d3.forceManyBody().strength((disc) => -4 * disc.radius))
    .force("x", d3.forceX().strength(0.05))
    .force("y", d3.forceY().strength(0.05));
  // Discs pass through each other at first, so that they can reach their neighbours.
  simulation.tick(60);
  simulation.force("charge", null).force("x", d3.forceX().strength(0.04)).force("y", d3.forceY().strength(0.1));
  simulation.force("collide", d3.forceCollide((disc) => disc.radius).iterations(3)).alpha(0.6).tick(200);
  return discs;
}

/** Sets x and y on the nodes, with the long side of the drawing along x. */
function layOut(nodes, edges) {
  const graph = communityGraph(nodes, edges);
  placeCommunities(graph);
  const linked = new Set(edges.flatMap((edge) => [edge.from, edge.to]));
  for (const { members } of graph.groups.values()) {
    members.forEach((node, rank) => anchor(node, rank, graph.groups, linked.has(node)));
  }
  const ticks = nodes.length > 600 ? 70 : 240;
  const simulation = d3.forceSimulation(nodes).stop();
  // Springs alone draw neighbours together through one another, so that little is left tangled.
  const links = springs(nodes, edges);
  simulation.force("link", links.distance(0)).alpha(0.5).tick(6);
  simulation.alpha(1).alphaDecay(1 - 0.005 ** (1 / ticks))
    .force("link", links.distance(2.4 * SPACING))
    .force("charge", d3.forceManyBody().strength(-22).distanceMax(8 * SPACING).theta(1.1))
    .force("collide", d3.forceCollide(0.85 * SPACING))
    .force("ring", rings(graph.groups))
    .force("x", d3.forceX((node) => node.anchor.x).strength((node) => node.anchor.pull))
    .force("y", d3.forceY((node) => node.anchor.y).strength((node) => node.anchor.pull))
    .tick(ticks);
  turnLongSideAlongX(nodes);
}

/** Ties a node to the mean of its communities' centres, and starts it on a spiral around that. */
function anchor(node, rank, groups, linked) {
  const own = node.memberships.map(({ community }) => groups.get(community)).filter(Boolean);
  const discs = own.length ? own : [groups.get(node.home)];
  const x = d3.mean(discs, (disc) => disc.x);
  const y = d3.mean(discs, (disc) => disc.y);
  const pull = node.home || !linked ? 0.16 : 0.03;
  const distance = SPACING * Math.sqrt(rank + 0.5);
  const angle = rank * Math.PI * (3 - Math.sqrt(5));
  Object.assign(node, { anchor: { x, y, pull }, vx: 0, vy: 0 });
  Object.assign(node, { x: x + distance * Math.cos(angle), y: y + distance * Math.sin(angle) });
}

/** Spreads a small community around a circle, where no edge has to pass under a node. */
function rings(groups) {
  const small = [...groups.values()]
    .filter(({ home, members }) => home && members.length > 2 && members.length <= LARGEST_RING);
  return (alpha) => {
    for (const { members, x, y, radius } of small) {
      for (const node of members.filter(({ memberships }) => memberships.length === 1)) {
        const distance = Math.hypot(node.x - x, node.y - y) || 1;
        const push = (1.2 * alpha * (0.7 * radius - distance)) / distance;
        node.vx += (node.x - x) * push;
        node.vy += (node.y - y) * push;
      }
    }
  };
}

/** Edges pull by size, and only weakly across communities, which therefore stay apart. */
function springs(nodes, edges) {
  const strongest = edges.slice(0, LINKS_PER_NODE * nodes.length);
  const heavy = heavyWeight(strongest);
  const degrees = d3.rollup(strongest.flatMap((edge) => [edge.from, edge.to]), (ends) => ends.length, (node) => node);
  const links = strongest.map(({ from, to, weight }) => {
    const across = from.home && to.home && from.home !== to.home;
    const size = Math.min(1, Math.abs(weight) / heavy);
    const degree = Math.min(degrees.get(from), degrees.get(to));
    return { source: from, target: to, pull: ((across ? 0.08 : 1) * size) / degree };
  });
  return d3.forceLink(links).strength((link) => link.pull);
}

function turnLongSideAlongX(points) {
  const meanX = d3.mean(points, (point) => point.x);
  const meanY = d3.mean(points, (point) => point.y);
  const moment = (term) => d3.sum(points, (point) => term(point.x - meanX, point.y - meanY));
  const angle = Math.atan2(moment((x, y) => 2 * x * y), moment((x, y) => x * x - y * y)) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  for (const point of points) {
    [point.x, point.y] = [point.x * cos + point.y * sin, point.y * cos - point.x * sin];
  }
}

/** Maps laid-out points into a box, turned if the box is tall, and stretched a little to fill it. */
function projection(points, width, height, margin) {
  const [across, down] = width >= height ? ["x", "y"] : ["y", "x"];
  const [left, right] = d3.extent(points, (point) => point[across]);
  const [top, bottom] = d3.extent(points, (point) => point[down]);
  const roomX = (width - 2 * margin.x) / Math.max(right - left, 6 * SPACING);
  const roomY = (height - 2 * margin.y) / Math.max(bottom - top, 6 * SPACING);
  const scaleX = Math.min(roomX, 1.5 * roomY);
  const scaleY = Math.min(roomY, 1.5 * roomX);
  return {
    unit: Math.min(scaleX, scaleY) * SPACING,
    place: (point) => [
      width / 2 + (point[across] - (left + right) / 2) * scaleX,
      height / 2 + (point[down] - (top + bottom) / 2) * scaleY,
    ],
  };
}
