// Names beside nodes, wherever they cover neither a node nor another name.

const MOST_NAMES_TRIED = 250;
const MOST_NAMES_LED = 40;
const NAME_SIZE = 11.5;

/** The room that a name keeps clear around itself, or two would read as one. */
const NAME_GAPS = [-9, -1, 9, 1];
const LEADER_LENGTHS = [10, 20, 32, 46, 62, 80, 100, 130, 170];

/** Rectangles already taken, indexed by a coarse grid. A node's own does not stand in its way. */
function occupiedSpace() {
  const cells = new Map();
  const keys = ([left, top, right, bottom]) =>
    d3.cross(
      d3.range(left >> 5, (right >> 5) + 1),
      d3.range(top >> 5, (bottom >> 5) + 1),
      (x, y) => x * 4096 + y,
    );
  const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
  return {
    isFree: (box, self) =>
      keys(box).every(
        (key) =>
          !cells
            .get(key)
            ?.some(({ taken, owner }) => (!owner || owner !== self) && overlap(box, taken)),
      ),
    take(taken, owner) {
      for (const key of keys(taken)) {
        if (!cells.has(key)) cells.set(key, []);
        cells.get(key).push({ taken, owner });
      }
    },
  };
}

/** Text with a white edge, drawn twice because many editors ignore paint-order. */
function haloText(parent, text, x, y, attributes) {
  const halo = { stroke: "#fff", "stroke-width": 3, "stroke-linejoin": "round", opacity: 0.8 };
  write(parent, text, x, y, { ...attributes, ...halo, class: null, "aria-hidden": true });
  write(parent, text, x, y, attributes);
}

/** Each number goes in its community's middle, or higher up in it if there is room. */
function drawCommunityNumbers(layer, outlines, space) {
  for (const {
    community,
    tint,
    middle: [x, middle],
    top,
  } of outlines) {
    const box = (y) => [x - 9, y - 7, x + 9, y + 7];
    const y =
      d3.range(middle, Math.max(6, top - 10), -4).find((y) => space.isFree(box(y))) ?? middle;
    const style = { "font-size": 14, "font-weight": "bold", "text-anchor": "middle" };
    haloText(layer, community.number, x, y, {
      ...style,
      class: "number",
      fill: d3.lab(tint).darker(1.2).formatHex(),
    });
    space.take(box(y));
  }
}

/**
 * Names as many of the nodes as fit beside them, in the order given. With `mustName`, the others
 * are named further off, at the end of a line.
 */
function drawNames(layer, nodes, { space, width, height, chosen }, mustName) {
  const isInside = ([left, top, right, bottom]) =>
    left >= 0 && top >= 0 && right <= width && bottom <= height;
  const leaders = shape(layer, "g", { stroke: INK, "stroke-width": 0.7, "stroke-dasharray": "1 2" });
  function place(node, distance) {
    node.shortName ??= fitted(node.name, 150, NAME_SIZE);
    const spots = nameSpots(node, textWidth(node.shortName, NAME_SIZE), distance);
    const spot = spots.find(({ box }) => isInside(box) && space.isFree(box, node));
    if (!spot) return false;
    const { box, end } = spot;
    space.take(box.map((side, index) => side + NAME_GAPS[index]));
    if (distance) shape(leaders, "path", { d: `M${node.left},${node.top}L${end}` });
    haloText(layer, node.shortName, box[0], (box[1] + box[3]) / 2, {
      class: "name",
      "font-size": NAME_SIZE,
      "font-weight": node === chosen ? "bold" : null,
    });
    return true;
  }
  const unnamed = nodes.slice(0, MOST_NAMES_TRIED).filter((node) => !place(node, 0));
  if (!mustName) return;
  for (const node of unnamed) LEADER_LENGTHS.some((distance) => place(node, distance));
}

/** Where a name could go, best first: away from the community's middle, where edges are fewer. */
function nameSpots({ left: x, top: y, radius, outward = [1, 0] }, length, distance) {
  const gap = radius + 3 + distance;
  const degrees = distance ? d3.range(0, 360, 15) : [0, 180, 270, 90, 330, 210, 30, 150];
  const directions = degrees.map((angle) =>
    [Math.cos, Math.sin].map((part) => Math.round(100 * part((angle * Math.PI) / 180)) / 100),
  );
  return d3
    .sort(directions, ([dx, dy]) => -(dx * outward[0] + dy * outward[1]))
    .map(([dx, dy]) => {
      const end = [x + dx * gap, y + dy * gap];
      const left = end[0] + ((Math.sign(dx) - 1) * length) / 2;
      const top = end[1] + (Math.sign(dy) - 1) * 6;
      return { box: [left, top, left + length, top + 12], end };
    });
}
