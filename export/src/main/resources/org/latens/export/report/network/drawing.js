// Draws nodes that already have a place on the screen (left, top, radius), and their edges.

const MOST_EDGES_DRAWN = 20_000;
const MOST_DASHED_EDGES = 1500;
const WIDTH_STEPS = 8;

/** An outline around each community's unshared variables. Returns their middles. */
function drawOutlines(layer, nodes, padding, tintOf) {
  const unshared = nodes.filter((node) => node.memberships.length === 1);
  return d3
    .groups(unshared, (node) => node.home)
    .map(([community, members]) => {
      const points = members.map((node) => [node.left, node.top]);
      const middle = [d3.mean(points, ([x]) => x), d3.mean(points, ([, y]) => y)];
      for (const node of members) node.outward = [node.left - middle[0], node.top - middle[1]];
      const tint = tintOf(community);
      shape(layer, "path", {
        class: "outline",
        d: `M${(d3.polygonHull(points) ?? points).join("L")}Z`,
        fill: tint,
        stroke: tint,
        "stroke-width": 2 * padding,
        "stroke-linejoin": "round",
        "stroke-linecap": "round",
        opacity: 0.11,
      });
      return { community, tint, middle, top: d3.min(points, ([, y]) => y) - padding };
    });
}

/** Dashes set negative edges apart without colour, but are slow to paint in their thousands. */
const dashes = (kind, edges) => (kind.isDashed && edges.length <= MOST_DASHED_EDGES ? "5 3" : null);

/** The stroke of an edge that has this share of a heavy one's size. */
const edgeStroke = (share, { widest, opacity, faintest = 0.4 }) => ({
  "stroke-width": Math.max(0.5, widest * share),
  "stroke-opacity": opacity * (faintest + (0.9 - faintest) * share ** 1.5),
});

/** Edges of one kind and width share a path, which keeps tens of thousands of them quick. */
function drawEdges(layer, edges, obstacles, style) {
  const step = (edge) =>
    Math.max(1, Math.ceil(WIDTH_STEPS * Math.min(1, Math.abs(edge.weight) / style.heavy)));
  const paths = routes(edges.slice(0, MOST_EDGES_DRAWN), obstacles);
  const bundles = d3.flatGroup(paths.keys(), step, (edge) => edge.kind);
  for (const [size, kind, bundle] of d3.sort(bundles, ([size]) => size)) {
    shape(layer, "path", {
      class: `edges ${kind.id}`,
      d: bundle.map((edge) => paths.get(edge)).join(""),
      fill: "none",
      stroke: kind.colour,
      "stroke-dasharray": dashes(kind, edges),
      ...edgeStroke(size / WIDTH_STEPS, style),
    });
  }
}

/** The colours of a node, with their shares: those of its communities, or of the user's groups. */
const slicesOf = (node, byGroups) =>
  byGroups
    ? node.groups.map(({ colour }) => ({ colour, share: 1 }))
    : node.memberships.map(({ community, share }) => ({ colour: community.colour, share }));

/** A disc of one colour, or a ringed pie of several. */
function drawNode(layer, { left, top, radius }, slices) {
  if (slices.length < 2) {
    const fill = slices[0]?.colour ?? NO_COMMUNITY;
    const outline = { stroke: "#fff", "stroke-width": Math.min(1.2, radius / 5) };
    shape(layer, "circle", { class: "node", cx: left, cy: top, r: radius, fill, ...outline });
    return;
  }
  const pie = shape(layer, "g", { class: "node shared", transform: `translate(${left},${top})` });
  const arcs = d3.pie().sort(null);
  for (const slice of arcs.value(({ share }) => share)(slices)) {
    const d = d3.arc()({ ...slice, innerRadius: 0, outerRadius: radius });
    shape(pie, "path", { d, fill: slice.data.colour });
  }
  const ring = { fill: "none", stroke: INK, "stroke-width": Math.min(1.4, radius / 7) };
  shape(pie, "circle", { r: radius, ...ring });
}

/** The radius of a node that has this share of a strong one's strength. */
const nodeRadius = (share, largest) => largest * (0.6 + 0.4 * Math.min(1, share));
