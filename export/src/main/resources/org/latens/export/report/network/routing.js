// Bends edges around the nodes that they would otherwise run through.

/** The most pairs of an edge and a node that one drawing compares. Weaker edges stay straight. */
const ROUTING_BUDGET = 1_500_000;
const CLEARANCE = 2;
const BEND_STEPS = 6;

/** Sideways offsets of a cubic curve's two control points, in steps, gentlest first. */
const BENDS = d3.sort(
  d3.cross(d3.range(-BEND_STEPS, BEND_STEPS + 1), d3.range(-BEND_STEPS, BEND_STEPS + 1)),
  ([first, second]) => first ** 2 + second ** 2 + (first - second) ** 2,
);

/** An arrow keeps to its right, which parts it from one that comes back. */
const ARROW_BENDS = BENDS.filter(([first, second]) => first > 0 && second > 0);

const pointText = (point) => point.map((value) => value.toFixed(1)).join();

const curvePath = ([start, ...rest]) =>
  `M${pointText(start)}${rest.length > 1 ? "C" : "L"}${rest.map(pointText).join(" ")}`;

/** Each edge's two ends or four control points, for edges in order of strength and nodes that have a place on the screen. */
function routes(edges, nodes) {
  const routed = ROUTING_BUDGET / nodes.length;
  return new Map(edges.map((edge, rank) => [edge, route(edge, rank < routed ? nodes : [])]));
}

function route({ from, to, isLagged }, nodes) {
  if (from === to) return loopCurve(from);
  const [dx, dy] = [to.left - from.left, to.top - from.top];
  const length = Math.hypot(dx, dy) || 1;
  const step = Math.min(length / 14, 18);
  const obstacles = [];
  for (const node of nodes) {
    const [x, y] = [node.left - from.left, node.top - from.top];
    const along = (x * dx + y * dy) / length ** 2;
    const aside = (y * dx - x * dy) / length;
    const reach = node.radius + CLEARANCE;
    const isNear = along > 0 && along < 1 && Math.abs(aside) < BEND_STEPS * step + reach;
    if (isNear && node !== to) obstacles.push({ along, aside, reach });
  }
  const [first, second] = gentlestBend(isLagged ? ARROW_BENDS : BENDS, obstacles, length, step);
  const point = (along, aside) => [
    from.left + along * dx - (aside * dy) / length,
    from.top + along * dy + (aside * dx) / length,
  ];
  const controls = first || second ? [point(1 / 3, first), point(2 / 3, second)] : [];
  return [point(0, 0), ...controls, point(1, 0)];
}

/**
 * The first bend that clears every obstacle, or else that which meets fewest. With control points
 * at thirds, the curve lies 3 t (1 - t) ((1 - t) a + t b) to the side at the share t of its length.
 */
function gentlestBend(bends, obstacles, length, step) {
  let best = { hits: Infinity };
  for (const [first, second] of bends) {
    const [a, b] = [first * step, second * step];
    let hits = 0;
    for (const { along: t, aside, reach } of obstacles) {
      const gap = aside - 3 * t * (1 - t) * ((1 - t) * a + t * b);
      const slope = (3 * (a * (1 - t) * (1 - 3 * t) + b * t * (2 - 3 * t))) / length;
      if (gap ** 2 < reach ** 2 * (1 + slope ** 2) && ++hits >= best.hits) break;
    }
    if (hits < best.hits) best = { hits, bend: [a, b] };
    if (hits === 0) break;
  }
  return best.bend;
}
