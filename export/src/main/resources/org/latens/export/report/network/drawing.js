// Draws nodes that already have a place on the screen (left, top, radius), and their edges.

const MOST_EDGES_DRAWN = 20_000;
const MOST_DASHED_EDGES = 1500;
const WIDTH_STEPS = 8;

/** While colour shows the user's groups, communities go without it. */
const tintOf = (community, { byGroups }) =>
  community ? (byGroups ? MUTED : community.colour) : NO_COMMUNITY;

/** An outline around each community's unshared variables. Returns their middles. */
function drawOutlines(layer, nodes, padding, state) {
  const unshared = nodes.filter((node) => node.memberships.length === 1);
  return d3
    .groups(unshared, (node) => node.home)
    .map(([community, members]) => {
      const points = members.map((node) => [node.left, node.top]);
      const middle = [d3.mean(points, ([x]) => x), d3.mean(points, ([, y]) => y)];
      for (const node of members) node.outward = [node.left - middle[0], node.top - middle[1]];
      const tint = tintOf(community, state);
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
  "stroke-width": Math.max(0.6, widest * share),
  "stroke-opacity": opacity * (faintest + (0.9 - faintest) * share ** 1.5),
});

/** Edges of one kind and width share a path, which keeps tens of thousands of them quick. */
function drawEdges(layer, edges, obstacles, style) {
  const step = (edge) =>
    Math.max(1, Math.ceil(WIDTH_STEPS * Math.min(1, Math.abs(edge.weight) / style.heavy)));
  const paths = routes(edges.slice(0, MOST_EDGES_DRAWN), obstacles);
  const bundles = d3.flatGroup(paths.keys(), step, (edge) => edge.kind);
  for (const [size, kind, bundle] of d3.sort(bundles, ([size]) => size)) {
    const stroke = edgeStroke(size / WIDTH_STEPS, style);
    const parts = bundle.map((edge) =>
      edge.isLagged
        ? arrow(paths.get(edge), edge.to, stroke["stroke-width"])
        : { shaft: curvePath(paths.get(edge)) },
    );
    shape(layer, "path", {
      class: `edges ${kind.id}`,
      d: parts.map(({ shaft }) => shaft).join(""),
      fill: "none",
      stroke: kind.colour,
      "stroke-dasharray": dashes(kind, edges),
      ...stroke,
    });
    const d = parts.map(({ head }) => head).join("");
    const fill = { fill: kind.colour, "fill-opacity": Math.min(1, 1.3 * stroke["stroke-opacity"]) };
    if (d) shape(layer, "path", { class: "heads", d, ...fill });
  }
}

/** The colours of a node, with their shares: those of its communities, or of the user's groups. */
const slicesOf = (node, byGroups) =>
  byGroups
    ? node.groups.map(({ colour }) => ({ colour, share: 1 }))
    : node.memberships.map(({ community, share }) => ({ colour: community.colour, share }));

const mainColour = (node, byGroups) => slicesOf(node, byGroups)[0]?.colour ?? NO_COMMUNITY;

/** A disc of one colour or a pie of several, ringed if the variable is in several communities. */
function drawNode(layer, { left, top, radius, memberships = [] }, slices) {
  const isShared = memberships.length > 1;
  const kind = { class: isShared ? "node shared" : "node" };
  const outline = isShared
    ? { stroke: INK, "stroke-width": Math.min(2, radius / 3) }
    : { stroke: "#fff", "stroke-width": Math.min(1.2, radius / 5) };
  if (slices.length < 2) {
    const fill = slices[0]?.colour ?? NO_COMMUNITY;
    shape(layer, "circle", { ...kind, cx: left, cy: top, r: radius, fill, ...outline });
    return;
  }
  const pie = shape(layer, "g", { ...kind, transform: `translate(${left},${top})` });
  const arcs = d3.pie().sort(null);
  for (const slice of arcs.value(({ share }) => share)(slices)) {
    const d = d3.arc()({ ...slice, innerRadius: 0, outerRadius: radius });
    shape(pie, "path", { d, fill: slice.data.colour });
  }
  shape(pie, "circle", { r: radius, fill: "none", ...outline });
}

/** The radius of a node that has this share of a strong one's strength. */
const nodeRadius = (share, largest) => largest * (0.6 + 0.4 * Math.min(1, share));
