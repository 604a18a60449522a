// Two groups' graphs and their difference, which are chosen in and dragged as one.

const differenceTitle = ({ edges }, { level }) =>
  `${counted(edges.length, "edge differs", "edges differ")} at q ≤ ${level}`;

class Comparison {
  /** Adds the controls, and three figures to `grid`. `onRecolour` hears of a change of colours. */
  constructor(parent, grid, model, onRecolour) {
    Object.assign(this, { model, onRecolour });
    const { cut, minWeight, groups } = model.pooled;
    const state = { cut, minWeight, byGroups: groups.length > 0, names: true };
    this.views = ["first-group", "second-group", "difference"].map(
      (name) => new GraphView(grid, name, { ...state }, this),
    );
    this.views[2].state.minWeight = 0;
    this.status = element("span", { className: "status", role: "status" });
    this.search = searchBox("variable", {
      nodes: () => model.pooled.nodes,
      choose: (node) => this.choose(node),
      list: (found) => this.highlight(found),
      focus: () => this.views[0].figure.svg.node().focus(),
    });
    const controls = block(
      "controls",
      this.search,
      weightField(minWeight, (minWeight) => this.update({ minWeight }, this.views.slice(0, 2))),
      checkbox("Names", (names) => this.update({ names })),
      groups.length > 0 && checkbox("Your groups", (byGroups) => this.recolour(byGroups)),
      zoomButtons(
        (factor) => this.views.forEach((view) => view.zoomBy(factor)),
        "Show all",
        () => this.showAll(),
      ),
      this.status,
    );
    parent.append(controls, grid);
  }

  /** Both groups are drawn to one scale. */
  show(pair) {
    const names = [pair.group_a, pair.group_b];
    const networks = networksOf(this.model, pair);
    const edges = networks.map((network) => edgesFrom(network.edges, network.cut));
    const nodes = networks.flatMap((network) => network.nodes);
    const scale = { ...figureScale(nodes, edges.flat()), crowd: d3.max(edges, (own) => own.length) };
    const difference = differenceGraph(this.model, pair);
    this.graphs = [...networks, difference];
    for (const view of this.views) Object.assign(view.state, selection(null, view.state));
    networks.forEach((network, index) => {
      const title = `${this.model.by}: ${names[index]} (${counted(network.rows, "row")})`;
      const look = { ...scale, title, hasProbabilities: network.hasProbabilities };
      this.views[index].show(byProminence(network.nodes), edges[index], look);
    });
    this.views[2].show(byProminence(difference.nodes), difference.edges, {
      strong: scale.strong,
      heavy: heavyWeight(difference.edges),
      weightName: "difference",
      title: differenceTitle(difference, this.model),
      outlines: true,
    });
    this.showAll();
  }

  get byGroups() {
    return this.views[0].state.byGroups;
  }

  recolour(byGroups) {
    this.update({ byGroups });
    this.onRecolour();
  }

  showAll() {
    this.search.reset();
    for (const view of this.views) view.resetZoom();
    this.choose(null);
  }

  choose(node) {
    this.chosen = node;
    this.views.forEach((view, index) => {
      const twin = node && this.graphs[index].nodes[node.position];
      if (twin) view.bringIntoView(twin);
      Object.assign(view.state, selection(twin, view.state));
      view.redrawSoon();
    });
    this.status.textContent = node ? `${fitted(node.name, 200)} is chosen` : "";
  }

  highlight(nodes) {
    this.choose(null);
    this.views.forEach((view, index) => {
      view.state.highlighted = new Set(nodes.map((node) => this.graphs[index].nodes[node.position]));
    });
  }

  moved({ position, dragged }) {
    const { pooled, groups } = this.model;
    for (const { nodes } of [pooled, ...groups.values()]) nodes[position].dragged = dragged;
    for (const view of this.views) view.redrawSoon();
  }

  update(changes, views = this.views) {
    for (const view of views) Object.assign(view.state, changes);
    this.choose(this.chosen);
  }
}
