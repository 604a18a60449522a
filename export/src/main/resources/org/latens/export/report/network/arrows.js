// Lagged edges: curves with heads, and loops for a variable's own lag.

const LOOP_REACH = 5.4;
const LOOP_SPREAD = 0.62;

/** A loop points away from the variables that its own is joined to. */
function loopCurve(node) {
  const others = node.edges.map((edge) => otherEnd(edge, node)).filter((other) => other !== node);
  const away = (key) =>
    d3.sum(others, (other) => {
      const distance = Math.hypot(node.left - other.left, node.top - other.top) || 1;
      return (node[key] - other[key]) / distance;
    });
  const [dx, dy] = node.outward ?? (others.length ? [away("left"), away("top")] : [0, -1]);
  const reach = LOOP_REACH * Math.max(6, node.radius);
  const control = (turn) => {
    const angle = Math.atan2(dy, dx) + turn;
    return [node.left + reach * Math.cos(angle), node.top + reach * Math.sin(angle)];
  };
  const centre = [node.left, node.top];
  return [centre, control(-LOOP_SPREAD), control(LOOP_SPREAD), centre];
}

/** The part of a cubic curve up to t, by de Casteljau's construction. */
function curveUpTo(points, t) {
  if (points.length === 1) return points;
  const between = d3.pairs(points, ([x, y], [u, v]) => [x + t * (u - x), y + t * (v - y)]);
  return [points[0], ...curveUpTo(between, t)];
}

/** The room that a loop takes, as [left, top, right, bottom]. */
function loopBox(node) {
  const points = [0.25, 0.5, 0.75].map((t) => curveUpTo(loopCurve(node), t)[3]);
  const [[left, right], [top, bottom]] = d3.transpose(points).map((values) => d3.extent(values));
  return [left - 2, top - 2, right + 2, bottom + 2];
}

/** The paths of a curve's shaft and of its head, whose tip touches the node `to`. */
function arrow(curve, to, width) {
  const length = 4 + 1.7 * width;
  const upTo = (distance) => {
    const isOutside = ([x, y]) => Math.hypot(x - to.left, y - to.top) >= distance;
    const t = d3.range(1, 0.5, -0.005).find((t) => isOutside(curveUpTo(curve, t)[3]));
    return curveUpTo(curve, t ?? 0.5);
  };
  const shaft = upTo(to.radius + length);
  const [[x, y], tip] = [shaft[3], upTo(to.radius + 0.5)[3]];
  const [dx, dy] = [0.45 * (tip[0] - x), 0.45 * (tip[1] - y)];
  const corners = [tip, [x - dy, y + dx], [x + dy, y - dx]];
  return { shaft: curvePath(shaft), head: `M${corners.map(pointText).join("L")}Z` };
}
