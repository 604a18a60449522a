// The graph of some variables: zooming, dragging and choosing.

const MOST_TOLD_BY_COLOUR = 8;

class GraphView {
  /** `state` holds the cut, the chosen node and the highlighted ones; `choose` changes it. */
  constructor(parent, name, state, choose) {
    Object.assign(this, { state, nodes: [], edges: [], transform: d3.zoomIdentity });
    this.figure = figure(parent, name, "Graph coloured by community", (svg, width) =>
      this.draw(svg, width),
    );
    this.zoom = d3
      .zoom()
      .scaleExtent([1, 40])
      .clickDistance(4)
      .extent(() => [
        [0, 0],
        [this.width, this.height],
      ])
      .filter((event) => this.isZoomGesture(event))
      .wheelDelta((event) => -Math.max(-30, Math.min(30, event.deltaY)) / 80)
      .on("zoom", ({ transform }) => {
        this.transform = transform;
        this.redrawSoon();
      });
    const drag = d3
      .drag()
      .touchable(false)
      .clickDistance(4)
      .container(this.figure.svg.node())
      .subject(
        (event) =>
          this.nodeAt([event.x, event.y]) && {
            node: this.nodeAt([event.x, event.y]),
            x: event.x,
            y: event.y,
          },
      )
      .on("drag", (event) => this.move(event.subject.node, event));
    this.figure.svg
      .call(drag)
      .call(this.zoom)
      .on("click", (event) => choose(this.nodeAt(d3.pointer(event))))
      .on("pointermove", (event) => this.hover(this.nodeAt(d3.pointer(event))));
  }

  /** Lays out and shows these nodes with the edges among them. */
  show(nodes, allEdges, layoutCut) {
    const included = new Set(nodes);
    this.nodes = d3.sort(
      nodes,
      (node) => -node.memberships.length,
      (node) => -node.strength,
    );
    this.edges = allEdges.filter((edge) => included.has(edge.from) && included.has(edge.to));
    const likely = edgesFrom(this.edges, layoutCut);
    this.heavy = heavyWeight(likely.length ? likely : this.edges);
    this.strong = d3.quantile(nodes, 0.95, (node) => node.strength) || 1;
    layOut(this.nodes, likely);
    this.width = 0;
    this.figure.svg.call(this.zoom.transform, d3.zoomIdentity);
    this.figure.redraw();
  }

  visibleEdges() {
    return edgesFrom(this.edges, this.state.cut);
  }

  zoomBy(factor) {
    this.figure.svg.call(this.zoom.scaleBy, factor);
  }

  resetZoom() {
    this.figure.svg.call(this.zoom.transform, d3.zoomIdentity);
  }

  bringIntoView(node) {
    if (node.spot && !this.isOnScreen(node))
      this.figure.svg.call(this.zoom.translateTo, ...node.spot);
  }

  /** A plain wheel, and one finger on the whole graph, still scroll the page. */
  isZoomGesture(event) {
    if (event.type === "wheel") return event.ctrlKey || event.metaKey;
    if (event.type === "touchstart") return event.touches.length > 1 || this.transform.k > 1;
    return !event.button;
  }

  isOnScreen({ left, top }) {
    return left > -20 && top > -20 && left < this.width + 20 && top < this.height + 20;
  }

  nodeAt([x, y]) {
    const gap = (node) => Math.hypot(node.left - x, node.top - y) - node.radius;
    const nearest = d3.least(this.nodes, gap);
    return nearest && y <= this.height && gap(nearest) < 8 ? nearest : null;
  }

  hover(node) {
    this.figure.svg.style("cursor", node ? "pointer" : null);
    this.figure.svg.node().parentNode.title = node ? printable(node.name) : "";
  }

  move(node, { x, y }) {
    const within = (value, most) => Math.max(0, Math.min(most, value));
    node.spot = this.transform.invert([within(x, this.width), within(y, this.height)]);
    this.redrawSoon();
  }

  redrawSoon() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(this.figure.redraw);
  }

  /** Gives each node its spot in the unzoomed figure. */
  fit(width) {
    const size = this.nodes.length;
    const tallest = width < 500 ? 480 : 700;
    const room = Math.min(tallest, Math.round(200 + 72 * Math.sqrt(size)));
    const margin = { x: size > 150 ? 24 : Math.min(90, width / 8), y: size > 150 ? 24 : 38 };
    const { unit, place, height } = projection(this.nodes, width, room, margin);
    Object.assign(this, { width, height, unit });
    for (const node of this.nodes) node.spot = place(node);
    this.zoom.translateExtent([
      [0, 0],
      [width, this.height],
    ]);
  }

  draw(svg, width) {
    if (width !== this.width) this.fit(width);
    const radius = Math.max(2, Math.min(11, 0.48 * this.unit * this.transform.k ** 0.7));
    for (const node of this.nodes) {
      [node.left, node.top] = this.transform.apply(node.spot);
      const size = 0.65 + 0.35 * Math.min(1, node.strength / this.strong);
      node.radius = radius * (node.memberships.length > 1 ? 1.2 : size);
    }
    const edges = this.visibleEdges();
    this.drawScene(shape(svg, "svg", { width, height: this.height }), edges, radius);
    return legend(svg, graphLegend(this.nodes, edges, width), this.height + 4, width);
  }

  /** Everything, or everything faintly with the highlighted part on top. */
  drawScene(scene, edges, radius) {
    const { chosen, highlighted } = this.state;
    const onScreen = this.nodes.filter((node) => this.isOnScreen(node));
    const near = edges.filter((edge) => this.isOnScreen(edge.from) || this.isOnScreen(edge.to));
    const opacity = Math.max(0.3, Math.min(1, Math.sqrt(400 / (near.length + 1))));
    const style = { heavy: this.heavy, widest: Math.max(1, 0.36 * radius), opacity };
    const outlines = drawOutlines(scene, this.nodes, 1.5 * radius + 4);
    drawEdges(scene, near, highlighted ? { ...style, opacity: 0.15 * opacity } : style);
    const inFront = onScreen.filter((node) => !highlighted || highlighted.has(node));
    if (highlighted) {
      const faint = shape(scene, "g", { opacity: 0.22 });
      for (const node of onScreen) if (!highlighted.has(node)) drawNode(faint, node);
      const kept = ({ from, to }) =>
        chosen ? from === chosen || to === chosen : highlighted.has(from) && highlighted.has(to);
      drawEdges(scene, near.filter(kept), {
        ...style,
        widest: Math.max(2.5, style.widest),
        opacity: 1,
      });
    }
    const space = occupiedSpace();
    for (const node of d3.reverse(inFront)) {
      const { left, top, radius } = node;
      drawNode(scene, node);
      // A name that came closer to this node than to its own would be misread.
      const gap = radius + 4;
      space.take([left - gap, top - gap, left + gap, top + gap], node);
      if (node === chosen) {
        shape(scene, "circle", {
          cx: left,
          cy: top,
          r: radius + 2.5,
          fill: "none",
          stroke: INK,
          "stroke-width": 2,
        });
      }
    }
    if (outlines.length > MOST_TOLD_BY_COLOUR && !highlighted) {
      const inView = outlines.filter(({ middle: [left, top] }) => this.isOnScreen({ left, top }));
      drawCommunityNumbers(scene, inView, space);
    }
    if (!this.state.names) return;
    const room = { space, width: this.width, height: this.height, chosen };
    drawNames(
      scene,
      d3.sort(inFront, (node) => node !== chosen),
      room,
    );
  }
}
