// The graph of some variables, as far as it is in view.

const MOST_TOLD_BY_COLOUR = 8;

/** The weight and the strength that are drawn at full size. */
const figureScale = (nodes, edges) => ({
  heavy: heavyWeight(edges),
  strong: d3.quantile(nodes, 0.95, (node) => node.strength) || 1,
});

/** A chosen node with its neighbours, as a view's state holds them. */
function selection(chosen, { cut, minWeight }) {
  if (!chosen) return { chosen: null, highlighted: null };
  const neighbours = edgesFrom(chosen.edges, cut, minWeight).map((edge) => otherEnd(edge, chosen));
  return { chosen, highlighted: new Set([chosen, ...neighbours]) };
}

class GraphView {
  /**
   * `state` has the `cut`, `minWeight`, `names`, `byGroups` and a selection. `actions.choose`
   * hears of a node that is chosen, and `actions.moved`, if there is one, of one that is dragged.
   */
  constructor(parent, name, state, actions) {
    Object.assign(this, { state, actions, nodes: [], edges: [], transform: d3.zoomIdentity });
    const description = "Graph. The arrow keys choose a variable, and with Shift they move it.";
    this.figure = figure(parent, name, description, (svg, width) => this.draw(svg, width));
    this.zoom = attachGestures(this, (node) => actions.choose(node));
  }

  /**
   * Shows nodes that are laid out. `look` has a scale, and may have a `title`, `outlines`,
   * `hasProbabilities`, and names for what width and size show.
   */
  show(nodes, edges, look) {
    const names = { weightName: "weight", sizeName: "strength" };
    Object.assign(this, { nodes, edges, look: { ...names, ...look }, width: 0 });
    this.resetZoom();
    this.figure.redraw();
  }

  visibleEdges() {
    return edgesFrom(this.edges, this.state.cut, this.state.minWeight);
  }

  extent() {
    return [
      [0, 0],
      [this.width, this.height],
    ];
  }

  /** Zooms on the middle of what is selected, or else of the view. */
  zoomBy(factor) {
    const { chosen, highlighted } = this.state;
    const kept = this.nodes.filter((node) => (chosen ? node === chosen : highlighted?.has(node)));
    this.figure.svg.call(this.zoom.scaleBy, factor);
    if (kept.length === 0) return;
    const middle = [0, 1].map((axis) => d3.mean(kept, (node) => this.spotOf(node)[axis]));
    this.figure.svg.call(this.zoom.translateTo, ...middle);
  }

  resetZoom() {
    this.figure.svg.call(this.zoom.transform, d3.zoomIdentity);
  }

  bringIntoView(node) {
    if (this.width && !this.isOnScreen(node, -20)) {
      this.figure.svg.call(this.zoom.translateTo, ...this.spotOf(node));
    }
  }

  isOnScreen({ left, top }, slack = 20) {
    return left > -slack && top > -slack && left < this.width + slack && top < this.height + slack;
  }

  nodeAt([x, y], reach) {
    const gap = (node) => Math.hypot(node.left - x, node.top - y) - node.radius;
    const nearest = d3.least(this.nodes, gap);
    return nearest && y <= this.height && gap(nearest) < reach ? nearest : null;
  }

  /** A dragged place is kept in the layout's terms, so that it outlasts a change of width. */
  move(node, point) {
    node.dragged = this.projection.invert(this.transform.invert(this.within(point)));
    [node.left, node.top] = this.transform.apply(this.spotOf(node));
    this.actions.moved?.(node);
    this.redrawSoon();
  }

  /** A node's place in the figure before zooming. */
  spotOf(node) {
    return this.within(this.projection.place(node.dragged ?? node));
  }

  within([x, y]) {
    const clamp = (value, most) => Math.max(6, Math.min(most - 6, value));
    return [clamp(x, this.width), clamp(y, this.height)];
  }

  redrawSoon() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(this.figure.redraw);
  }

  fit(width) {
    const size = this.nodes.length;
    const tallest = width < 500 ? 480 : Math.min(width, 700);
    const room = Math.min(tallest, Math.round(200 + 72 * Math.sqrt(size)));
    const margin = { x: size > 150 ? 24 : Math.min(90, width / 8), y: size > 150 ? 24 : 38 };
    if (this.look.title) margin.y += 22;
    this.projection = projection(this.nodes, width, room, margin);
    Object.assign(this, { width, height: this.projection.height });
    this.zoom.translateExtent(this.extent());
    if (this.transform.k > 1) this.zoomBy(1);
  }

  draw(svg, width) {
    if (this.nodes.length === 0) return 0;
    if (width !== this.width) this.fit(width);
    const { nodes, state, look } = this;
    const radius = Math.max(2, Math.min(11, 0.5 * this.projection.unit * this.transform.k ** 0.7));
    for (const node of nodes) {
      [node.left, node.top] = this.transform.apply(this.spotOf(node));
      node.radius = nodeRadius(node.strength / look.strong, radius);
    }
    const edges = this.visibleEdges();
    const near = edges.filter((edge) => this.isOnScreen(edge.from) || this.isOnScreen(edge.to));
    const style = {
      ...look,
      radius,
      widest: Math.max(2.5, 0.36 * radius),
      opacity: state.highlighted ? 1 : Math.max(0.3, Math.min(1, Math.sqrt(2000 / near.length))),
      faintest: (look.crowd ?? near.length) > 100 && !state.highlighted ? 0.28 : 0.4,
    };
    this.drawScene(shape(svg, "svg", { width, height: this.height }), near, style);
    return drawKey(svg, { nodes, edges, state, style }, this.height + 4, width);
  }

  /** Everything, or everything faintly with the highlighted part on top. */
  drawScene(scene, edges, style) {
    const { chosen, highlighted, byGroups } = this.state;
    const onScreen = this.nodes.filter((node) => this.isOnScreen(node));
    const inFront = onScreen.filter((node) => !highlighted || highlighted.has(node));
    const outlined = style.outlines ? this.nodes : [];
    const outlines = drawOutlines(scene, outlined, 1.5 * style.radius + 4, this.state);
    if (highlighted) {
      const opacity = 0.12 * Math.min(1, Math.sqrt(400 / edges.length));
      const isKept = ({ from, to }) =>
        chosen ? from === chosen || to === chosen : highlighted.has(from) && highlighted.has(to);
      const others = edges.filter((edge) => !isKept(edge));
      drawEdges(scene, others, onScreen, { ...style, opacity, faintest: 0.16 });
      const faint = shape(scene, "g", { opacity: 0.22 });
      for (const node of onScreen) {
        if (!highlighted.has(node)) drawNode(faint, node, slicesOf(node, byGroups));
      }
      drawEdges(scene, edges.filter(isKept), inFront.length > 60 ? inFront : onScreen, style);
    } else drawEdges(scene, edges, onScreen, style);
    const space = occupiedSpace();
    for (const { from, to } of edges) if (from === to) space.take(loopBox(from));
    for (const node of d3.reverse(inFront)) {
      const { left: cx, top: cy, radius } = node;
      drawNode(scene, node, slicesOf(node, byGroups));
      // A name that came closer to this node than to its own would be misread.
      const gap = radius + 4;
      space.take([cx - gap, cy - gap, cx + gap, cy + gap], node);
      const ring = { class: "chosen", fill: "none", stroke: INK, "stroke-width": 2 };
      if (node === chosen) shape(scene, "circle", { cx, cy, r: radius + 2.5, ...ring });
    }
    if (style.title) {
      const title = fitted(style.title, 0.9 * this.width, 14);
      haloText(scene, title, 0, 10, { "font-size": 14, "font-weight": "bold" });
      space.take([0, 0, 1.1 * textWidth(title, 14), 20]);
    }
    if (outlines.length > (byGroups ? 1 : MOST_TOLD_BY_COLOUR) && !highlighted) {
      const inView = outlines.filter(({ middle: [left, top] }) => this.isOnScreen({ left, top }));
      drawCommunityNumbers(scene, inView, space);
    }
    if (!this.state.names) return;
    const room = { space, width: this.width, height: this.height, chosen };
    const mustName = inFront.length <= MOST_NAMES_LED || Boolean(chosen);
    drawNames(
      scene,
      d3.sort(inFront, (node) => node !== chosen),
      room,
      mustName,
    );
  }
}
