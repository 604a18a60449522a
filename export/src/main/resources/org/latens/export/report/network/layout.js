// Places on the screen. A network comes laid out, unless it is so large that it is shown in parts.

const SPACING = 10;
const LINKS_PER_NODE = 6;

/** Sets x and y on a part of a large network. d3's simulation is seeded, so they never vary. */
function layOutPart(nodes, edges) {
  for (const node of nodes) Object.assign(node, { x: NaN, y: NaN, vx: 0, vy: 0 });
  const links = edges
    .slice(0, LINKS_PER_NODE * nodes.length)
    .map(({ from, to }) => ({ source: from, target: to }));
  d3.forceSimulation(nodes)
    .stop()
    .alphaDecay(0.05)
    .force("link", d3.forceLink(links).distance(2.4 * SPACING))
    .force("charge", d3.forceManyBody().strength(-22))
    .force("collide", d3.forceCollide(0.85 * SPACING))
    .force("x", d3.forceX())
    .force("y", d3.forceY())
    .tick(100);
  turnToFit(nodes);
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
