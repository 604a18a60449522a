// What the mouse, fingers and keys do to a graph view.

const ZOOM_STEP = 1.6;
const NUDGE = 8;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** How far from a node a press still takes it: a finger covers more than a mouse does. */
const reachOf = (event) => (event.touches || event.pointerType === "touch" ? 14 : 8);

/** Listens on the view's figure, and returns its zoom behaviour. */
function attachGestures(view, choose) {
  const { svg } = view.figure;
  const zoom = d3
    .zoom()
    .touchable(true)
    .scaleExtent([1, 40])
    .clickDistance(4)
    .extent(() => view.extent())
    .filter((event) => isZoomGesture(event, view.transform))
    .wheelDelta((event) => -Math.max(-30, Math.min(30, event.deltaY)) / 80)
    .on("zoom", ({ transform }) => {
      view.transform = transform;
      view.redrawSoon();
    });
  const drag = d3
    .drag()
    .touchable(true)
    .filter((event) => !event.button && !event.ctrlKey && !(event.touches?.length > 1))
    .clickDistance(4)
    .container(svg.node())
    .subject(({ x, y, sourceEvent }) => {
      const node = view.nodeAt([x, y], reachOf(sourceEvent));
      return node && { node, x: node.left, y: node.top };
    })
    .on("drag", ({ subject, x, y }) => view.move(subject.node, [x, y]));
  const nodeUnder = (event) => view.nodeAt(d3.pointer(event), reachOf(event));
  svg
    .call(drag)
    .call(zoom)
    .style("touch-action", null) // Dragging forbids scrolling, but need only do so on a node.
    .classed("graph", true)
    .attr("role", "application")
    .attr("tabindex", 0)
    .on("click", (event) => choose(nodeUnder(event)))
    .on("keydown", (event) => answerKey(event, view, choose))
    .on("pointermove", (event) => {
      const node = nodeUnder(event);
      svg.style("cursor", node ? "pointer" : null);
      svg.node().parentNode.title = node ? printable(node.name) : "";
    });
  return zoom;
}

/** A plain wheel, and one finger on the whole graph, still scroll the page. */
function isZoomGesture(event, transform) {
  if (event.type === "wheel") return event.ctrlKey || event.metaKey;
  if (event.type === "touchstart") return event.touches.length > 1 || transform.k > 1;
  return !event.button;
}

function answerKey(event, view, choose) {
  const { chosen } = view.state;
  const arrow = ARROWS[event.key];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (arrow && !chosen) choose(view.nodes[0]);
  else if (arrow && event.shiftKey) {
    view.move(chosen, [chosen.left + NUDGE * arrow[0], chosen.top + NUDGE * arrow[1]]);
  } else if (arrow) choose(nextNode(view.nodes, chosen, arrow) ?? chosen);
  else if (event.key === "Escape") choose(null);
  else if (event.key === "+" || event.key === "=") view.zoomBy(ZOOM_STEP);
  else if (event.key === "-") view.zoomBy(1 / ZOOM_STEP);
  else return;
  event.preventDefault();
}

/** The nearest node in a direction, where a step to the side counts double. */
function nextNode(nodes, from, [dx, dy]) {
  const ahead = (node) => (node.left - from.left) * dx + (node.top - from.top) * dy;
  const aside = (node) => Math.abs((node.left - from.left) * dy + (node.top - from.top) * dx);
  return d3.least(
    nodes.filter((node) => ahead(node) > 0),
    (node) => ahead(node) + 2 * aside(node),
  );
}
