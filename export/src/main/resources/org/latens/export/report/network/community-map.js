// The first view of a large network: one disc for each community.

const MOST_DISCS = 400;

/** Adds the map. Choosing a disc calls `open` with its community, or null for the rest. */
function communityMap(parent, name, network, open) {
  const isShown = (node) => (node.home?.number ?? 0) <= MOST_DISCS;
  const edges = edgesFrom(network.edges, network.cut).filter(
    (edge) => isShown(edge.from) && isShown(edge.to),
  );
  const graph = communityGraph(network.nodes.filter(isShown), edges);
  const discs = placeCommunities(graph);
  turnToFit(discs);
  const joins = graph.joins.slice(0, 4 * discs.length);
  const corners = discs.flatMap(({ x, y, radius }) => [
    { x: x - radius, y: y - radius },
    { x: x + radius, y: y + radius },
  ]);
  figure(parent, name, "Communities and the edges between them", (svg, width) => {
    const { unit, place, height } = projection(corners, width, width < 500 ? 480 : 640, {
      x: 6,
      y: 6,
    });
    for (const disc of discs) [disc.left, disc.top] = place(disc);
    drawEdges(svg, joins, [], { heavy: heavyWeight(joins), widest: 4, opacity: 0.7 });
    for (const disc of discs) {
      drawDisc(svg, disc, (0.72 * disc.radius * unit) / SPACING).on("click", () => open(disc.home));
    }
    const which = network.communities.length > MOST_DISCS ? ` (the ${MOST_DISCS} largest)` : "";
    return legend(
      svg,
      [
        { text: `community, with area by size${which}`, mark: dotMark(colour(0)) },
        { text: "heaviest sums of edges between two", mark: lineMark(POSITIVE.colour) },
      ],
      height + 4,
      width,
    );
  });
}

function drawDisc(svg, { home, members, left, top }, radius) {
  const group = shape(svg, "g", { class: "community", cursor: "pointer" });
  const fill = home?.colour ?? NO_COMMUNITY;
  shape(group, "circle", { cx: left, cy: top, r: Math.max(2, radius), fill, stroke: "#fff" });
  if (radius > 8) {
    const style = { "text-anchor": "middle", fill: d3.lab(fill).l > 62 ? INK : "#fff" };
    write(group, home?.number ?? "none", left, top, {
      ...style,
      "font-size": Math.min(15, radius),
    });
  }
  const title = home ? `Community ${home.number} (${leadingNames(home, 3, 400)})` : "In no community";
  tooltip(group, `${title}: ${counted(members.length, "variable")}`);
  return group;
}
