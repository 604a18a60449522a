// The weights as a matrix, ordered by community.

const SHADES = 8;
const SMALLEST_NAMED_CELL = 8;
const SMALLEST_CELL_WITH_VALUE = 19;
const LARGEST_CELL = 34;
const MOST_CELLS_DRAWN = 60_000;

const DARKEST = { positive: "#1b4a80", negative: "#b92f1b", unsigned: "#7a6229" };

const shade = (kind, step) =>
  d3.interpolateLab("#fff", DARKEST[kind.id])(0.12 + (0.88 * step) / SHADES);

/** Adds the figure, and returns a function that follows the explorer's network and state. */
function weightMatrix(parent, network) {
  const heavy = heavyWeight(edgesFrom(network.edges, network.cut));
  let state = { cut: network.cut, minWeight: network.minWeight, byGroups: network.groups.length > 0 };
  let pending;
  const { redraw } = figure(parent, "matrix", "Weights ordered by community", (svg, width) => {
    const order = d3.sort(
      network.nodes,
      (node) => node.home?.number ?? Infinity,
      (node) => node.memberships.length,
    );
    const positions = new Map(order.map((node, position) => [node, position]));
    const longest = Math.min(
      width / 4,
      d3.max(order.slice(0, 100), (node) => textWidth(node.name, 11)),
    );
    const named = (width - longest - 18) / order.length >= SMALLEST_NAMED_CELL;
    const margin = named ? longest + 16 : 30;
    const cell = Math.min(LARGEST_CELL, ((named ? width : Math.min(width, 800)) - margin - 2) / order.length);
    const grid = shape(svg, "g", { transform: `translate(${margin},${margin})` });
    const edges = edgesFrom(network.edges, state.cut, state.minWeight);
    drawCells(grid, edges, { positions, cell, heavy });
    if (cell >= SMALLEST_CELL_WITH_VALUE) drawValues(grid, edges, { positions, cell, heavy });
    drawBlocks(grid, order, cell, !named, state);
    grid.on("pointermove", (event) => {
      const [column, row] = d3.pointer(event).map((at) => order[Math.floor(at / cell)]);
      const own = edgesFrom(row?.edges ?? [], state.cut, state.minWeight);
      const edge = own.find((each) => otherEnd(each, row) === column);
      svg.node().parentNode.title = edge ? printable(`${edgeName(edge)}: ${threePlaces(edge.weight)}`) : "";
    });
    if (named) drawMatrixNames(grid, order, cell, longest);
    const left = Math.min(margin + 8, width - 230);
    let bottom = drawColourScale(svg, left, margin + cell * order.length + 14, heavy, true);
    if (edges.some((edge) => edge.kind === UNSIGNED)) {
      bottom = drawColourScale(svg, left + 10 * SHADES, bottom + 4, heavy, false);
    }
    const colours = state.byGroups ? groupKey(order) : [];
    bottom = legend(svg, [...colours, ...filterKey(state, network)], bottom, width);
    if (edges.length <= MOST_CELLS_DRAWN) return bottom;
    write(svg, `The ${count(MOST_CELLS_DRAWN)} strongest edges are shown.`, margin, bottom + 8, {
      fill: MUTED,
    });
    return bottom + 18;
  });
  return (newNetwork, { cut, minWeight, byGroups }) => {
    const next = { cut, minWeight, byGroups };
    if (newNetwork === network && JSON.stringify(next) === JSON.stringify(state)) return;
    [network, state] = [newNetwork, next];
    clearTimeout(pending);
    pending = setTimeout(redraw, 150);
  };
}

function drawCells(grid, edges, { positions, cell, heavy }) {
  const side = Math.max(1, cell).toFixed(2);
  const at = (node) => (positions.get(node) * cell).toFixed(2);
  const square = (row, column) => `M${at(column)},${at(row)}h${side}v${side}h-${side}z`;
  const step = ({ weight }) => Math.ceil(SHADES * Math.min(1, Math.abs(weight) / heavy));
  const shades = d3.flatGroup(edges.slice(0, MOST_CELLS_DRAWN), step, (edge) => edge.kind);
  for (const [size, kind, group] of d3.sort(shades, ([size]) => size)) {
    const d = group.map(({ from, to }) => square(from, to) + square(to, from)).join("");
    shape(grid, "path", { class: `cells ${kind.id}`, d, fill: shade(kind, size) });
  }
}

function drawValues(grid, edges, { positions, cell, heavy }) {
  const at = (node) => (positions.get(node) + 0.5) * cell;
  for (const { from, to, weight } of edges) {
    const text = twoPlaces(weight).replace(/^(−?)0/, "$1");
    const fill = Math.abs(weight) > heavy / 2 ? "#fff" : INK;
    const style = { class: "value", "font-size": Math.min(11, 0.42 * cell), "text-anchor": "middle", fill };
    write(grid, text, at(from), at(to), style);
    write(grid, text, at(to), at(from), style);
  }
}

/** A frame around each community's block, and the variables' colours along both edges. */
function drawBlocks(grid, order, cell, numbered, state) {
  const side = cell * order.length;
  shape(grid, "rect", { width: side, height: side, fill: "none", stroke: RULE });
  const colours = d3.group(order.keys(), (k) => mainColour(order[k], state.byGroups));
  for (const [fill, places] of colours) {
    const strips = places.map((k) => `M${k * cell},-8h${cell}v6h${-cell}zM-8,${k * cell}v${cell}h6v${-cell}z`);
    shape(grid, "path", { class: "strip", d: strips.join(""), fill });
  }
  let start = 0;
  for (const [community, members] of d3.group(order, (node) => node.home)) {
    const size = cell * members.length;
    if (community) {
      shape(grid, "rect", {
        x: start,
        y: start,
        width: size,
        height: size,
        fill: "none",
        stroke: tintOf(community, state),
        "stroke-width": cell > 6 ? 2 : 1,
      });
      if (numbered && size > textWidth(`${community.number}`, 10) + 3) {
        const style = { "font-size": 10, "text-anchor": "middle" };
        write(grid, community.number, start + size / 2, -16, style);
        write(grid, community.number, -19, start + size / 2, style);
      }
    }
    start += size;
  }
}

function drawMatrixNames(grid, order, cell, longest) {
  const size = Math.min(11, cell);
  order.forEach((node, position) => {
    const name = fitted(node.name, longest + 1, size);
    const middle = (position + 0.5) * cell;
    write(grid, name, -12, middle, { "font-size": size, "text-anchor": "end" });
    write(grid, name, 12, middle, { "font-size": size, transform: "rotate(-90)" });
  });
}

function drawColourScale(svg, left, top, heavy, isSigned) {
  const steps = d3.range(isSigned ? -SHADES : 1, SHADES + 1).filter(Boolean);
  steps.forEach((step, index) => {
    shape(svg, "rect", {
      x: left + 10 * index,
      y: top,
      width: 10,
      height: 9,
      fill: shade(!isSigned ? UNSIGNED : step < 0 ? NEGATIVE : POSITIVE, Math.abs(step)),
    });
  });
  const width = 10 * steps.length;
  const limit = d3.format(".2~r")(heavy);
  const style = { "font-size": 11, fill: MUTED, "text-anchor": "middle" };
  [...(isSigned ? [`≤ −${limit}`] : []), "0", `≥ ${limit}`].forEach((text, index) =>
    write(svg, text, left + 10 * SHADES * index, top + 19, style),
  );
  const name = isSigned ? "weight" : UNSIGNED.name;
  write(svg, name, left + width + 8, top + 4, { ...style, "text-anchor": "start" });
  return top + 28;
}
