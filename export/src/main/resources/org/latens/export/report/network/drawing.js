// Draws nodes that already have a place on the screen (left, top, radius), and their edges.

const MOST_EDGES_DRAWN = 20_000;
const MOST_DASHED_EDGES = 1500;
const WIDTH_STEPS = 8;

/** A tinted outline around each community's unshared variables. Returns their middles. */
function drawOutlines(layer, nodes, padding) {
  const unshared = nodes.filter((node) => node.memberships.length === 1);
  return d3
    .groups(unshared, (node) => node.home)
    .map(([community, members]) => {
      const points = members.map((node) => [node.left, node.top]);
      const middle = [d3.mean(points, ([x]) => x), d3.mean(points, ([, y]) => y)];
      for (const node of members) node.outward = [node.left - middle[0], node.top - middle[1]];
      shape(layer, "path", {
        d: `M${(d3.polygonHull(points) ?? points).join("L")}Z`,
        fill: community.colour,
        stroke: community.colour,
        "stroke-width": 2 * padding,
        "stroke-linejoin": "round",
        "stroke-linecap": "round",
        opacity: 0.11,
      });
      return { community, middle, top: d3.min(points, ([, y]) => y) - padding };
    });
}

/** Dashes set negative edges apart without colour, but are slow to paint in their thousands. */
const dashes = (sign, edges) =>
  sign === "negative" && edges.length <= MOST_DASHED_EDGES ? "5 3" : null;

/** Edges of one sign and width share a path, which keeps tens of thousands of them quick. */
function drawEdges(layer, edges, { heavy, widest, opacity }) {
  const step = (edge) =>
    Math.max(1, Math.ceil(WIDTH_STEPS * Math.min(1, Math.abs(edge.weight) / heavy)));
  const at = (node) => `${node.left.toFixed(1)},${node.top.toFixed(1)}`;
  const faintest = edges.length > 100 ? 0.16 : 0.4;
  const bundles = d3.flatGroup(edges.slice(0, MOST_EDGES_DRAWN), step, signOf);
  for (const [size, sign, bundle] of d3.sort(bundles, ([size]) => size)) {
    const share = size / WIDTH_STEPS;
    shape(layer, "path", {
      class: sign,
      d: bundle.map((edge) => `M${at(edge.from)}L${at(edge.to)}`).join(""),
      fill: "none",
      stroke: SIGN_COLOURS[sign],
      "stroke-width": Math.max(0.5, widest * share),
      "stroke-opacity": opacity * (faintest + (0.9 - faintest) * share ** 1.5),
      "stroke-dasharray": dashes(sign, edges),
    });
  }
}

/** A disc in the community's colour, or a ringed pie of shares for a variable in several. */
function drawNode(layer, { left, top, radius, memberships }) {
  if (memberships.length < 2) {
    const fill = memberships[0]?.community.colour ?? NO_COMMUNITY;
    const outline = { stroke: "#fff", "stroke-width": Math.min(1.2, radius / 5) };
    return shape(layer, "circle", {
      class: "node",
      cx: left,
      cy: top,
      r: radius,
      fill,
      ...outline,
    });
  }
  const pie = shape(layer, "g", { class: "node shared", transform: `translate(${left},${top})` });
  for (const slice of d3
    .pie()
    .sort(null)
    .value(({ share }) => share)(memberships)) {
    const d = d3.arc()({ ...slice, innerRadius: 0, outerRadius: radius });
    shape(pie, "path", { d, fill: slice.data.community.colour });
  }
  shape(pie, "circle", {
    r: radius,
    fill: "none",
    stroke: INK,
    "stroke-width": Math.min(1.4, radius / 7),
  });
  return pie;
}

const MOST_COMMUNITIES_NAMED = 30;

function graphLegend(nodes, edges, width) {
  const homes = new Set(
    nodes.flatMap((node) => node.memberships.map(({ community }) => community)),
  );
  const communities = d3.sort(homes, (community) => community.number);
  const isShort = d3.mean(nodes, (node) => node.name.length) <= 5;
  const names = (communities.length > 12 || width < 500 ? 1 : 2) + (isShort ? 1 : 0);
  const entries = communities
    .slice(0, width < 500 ? 12 : MOST_COMMUNITIES_NAMED)
    .map((community) => ({
      text: fitted(
        `${community.number}: ${leadingNames(community, names)}${community.members.length > names ? ", …" : ""}`,
        260,
      ),
      mark: dotMark(community.colour),
    }));
  if (entries.length < communities.length) {
    entries.push({ text: `and ${communities.length - entries.length} more`, mark() {} });
  }
  const shared = nodes.find((node) => node.memberships.length > 1);
  if (shared) {
    const mark = (group) => drawNode(group, { ...shared, left: 0, top: 0, radius: 5.5 });
    entries.push({ text: "in several", mark });
  }
  if (communities.length && nodes.some((node) => !node.home)) {
    entries.push({ text: "in none", mark: dotMark(NO_COMMUNITY) });
  }
  const signs = new Set(edges.map(signOf));
  for (const [sign, stroke] of Object.entries(SIGN_COLOURS)) {
    if (signs.has(sign)) entries.push({ text: sign, mark: lineMark(stroke, dashes(sign, edges)) });
  }
  return entries;
}
