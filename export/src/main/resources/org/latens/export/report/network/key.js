// The key below a graph, which a saved figure needs as much as the page does.

const MOST_COMMUNITIES_NAMED = 30;

/** Draws the key from `top`, and returns the y below it. `style` is that of the drawing. */
function drawKey(svg, { nodes, edges, state, style }, top, width) {
  const colours = colourKey(nodes, state.byGroups, width);
  const scales = [
    ...kindKey(edges),
    ...(edges.length ? scaleKey(style) : []),
    ...filterKey(state, style),
  ];
  const key = shape(svg, "g", { class: "key" });
  return legend(key, scales, legend(key, colours, top, width), width);
}

/** Says which edges a figure leaves out. */
const filterKey = ({ cut, minWeight }, { hasProbabilities }) =>
  [
    hasProbabilities && `edges with probability ≥ ${cut}`,
    minWeight > 0 && `edges weaker than ${minWeight} are not drawn`,
  ]
    .filter(Boolean)
    .map((text) => ({ text, mark() {} }));

function colourKey(nodes, byGroups, width) {
  const all = byGroups ? groupKey(nodes) : communityKey(nodes, width);
  const entries = all.slice(0, width < 500 ? 12 : MOST_COMMUNITIES_NAMED);
  if (entries.length < all.length) {
    entries.push({ text: `and ${all.length - entries.length} more`, mark() {} });
  }
  const slices = nodes.map((node) => slicesOf(node, byGroups));
  const sample = (memberships, own) => (group) =>
    drawNode(group, { left: 0, top: 0, radius: 5.5, memberships }, own);
  const several = slices.find((own) => own.length > 1);
  if (byGroups && several) entries.push({ text: "in several groups", mark: sample([], several) });
  const shared = nodes.find((node) => node.memberships.length > 1);
  if (shared) {
    const mark = sample(shared.memberships, byGroups ? [{ colour: "#fff" }] : several);
    entries.push({ text: "in several communities", mark });
  }
  if (all.length && slices.some((own) => own.length === 0)) {
    entries.push({ text: "in none", mark: dotMark(NO_COMMUNITY) });
  }
  if (byGroups && nodes.some((node) => node.outward)) {
    const patch = { x: -9, y: -6, width: 18, height: 12, rx: 5, fill: MUTED, opacity: 0.2 };
    entries.push({ text: "community found", mark: (group) => shape(group, "rect", patch) });
  }
  return entries;
}

const groupKey = (nodes) =>
  [...new Set(d3.sort(nodes, (node) => node.position).flatMap((node) => node.groups))].map(
    ({ name, colour }) => ({ text: name, mark: dotMark(colour) }),
  );

function communityKey(nodes, width) {
  const homes = new Set(nodes.flatMap((node) => node.memberships.map((own) => own.community)));
  const isShort = d3.mean(nodes, (node) => node.name.length) <= 5;
  const names = (homes.size > 12 || width < 500 ? 1 : 2) + (isShort ? 1 : 0);
  return d3
    .sort(homes, (community) => community.number)
    .map((community) => ({
      text: `${community.number}: ${leadingNames(community, names, 220)}`,
      mark: dotMark(community.colour),
    }));
}

const kindKey = (edges) =>
  d3
    .sort(new Set(edges.map((edge) => edge.kind)), (kind) => Boolean(kind.isDashed))
    .map((kind) => ({ text: kind.name, mark: lineMark(kind.colour, dashes(kind, edges)) }));

/** A middling and the largest width and size, each as it is drawn. */
function scaleKey(style) {
  const figures = d3.format(".2~r");
  const text = (noun, share, most) => `${noun} ${share === 1 ? "≥ " : ""}${figures(share * most)}`;
  const width = (share) => ({
    text: text(style.weightName, share, style.heavy),
    mark: (group) =>
      shape(group, "path", { d: "M-9,0H9", stroke: INK, ...edgeStroke(share, style) }),
  });
  const size = (share) => ({
    text: text(style.sizeName, share, style.strong),
    mark: (group) =>
      shape(group, "circle", { r: nodeRadius(share, style.radius), fill: "none", stroke: MUTED }),
  });
  return [width(0.375), width(1), size(0.25), size(1)];
}
