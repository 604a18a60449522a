// The graph with its controls and side panel.

const MOST_NODES_DRAWN = 2000;

class Explorer {
  /** `onChange` hears the network at the level shown, and the state of the controls. */
  constructor(parent, name, network, onChange = () => {}) {
    Object.assign(this, { name, network, onChange });
    this.isLarge = network.nodes.length > MOST_NODES_DRAWN;
    const { cut, minWeight, groups } = network;
    this.state = { cut, minWeight, byGroups: groups.length > 0, names: true };
    this.status = element("span", { className: "status", role: "status" });
    this.side = element("aside", { className: "side" });
    this.graphBox = block("");
    this.mapBox = block("");
    this.view = new GraphView(this.graphBox, name, this.state, this);
    parent.append(
      this.controls(),
      block("explorer", block("", this.mapBox, this.graphBox), this.side),
    );
    this.showLevel(network.level);
  }

  controls() {
    const { network } = this;
    this.search = searchBox(network.noun, {
      nodes: () => this.network.nodes,
      choose: (node) => this.choose(node),
      list: (found) =>
        this.update(
          { chosen: null, highlighted: new Set(found) },
          listPanel("Matches", found, this.network, this),
        ),
      focus: () => this.view.figure.svg.node().focus(),
    });
    return block(
      "controls",
      this.search,
      network.levels.length > 1 && levelChoice(network, (level) => this.showLevel(level)),
      network.hasProbabilities && probabilitySlider(network, (cut) => this.filter({ cut })),
      weightField(network.minWeight, (minWeight) => this.filter({ minWeight })),
      checkbox("Names", (names) => this.update({ names })),
      network.groups.length > 0 && checkbox("Your groups", (byGroups) => this.recolour(byGroups)),
      zoomButtons(
        (factor) => this.view.zoomBy(factor),
        this.isLarge ? "All communities" : "Show all",
        () => this.showAll(),
      ),
      this.status,
    );
  }

  /** Each level has its own layout. The chosen variable stays chosen. */
  showLevel(level) {
    const position = this.state.chosen?.position;
    this.network = this.network.atLevel(level);
    Object.assign(this.state, selection(null, this.state));
    if (this.isLarge) {
      this.mapBox.replaceChildren();
      const open = (community) => this.open(community);
      this.map = communityMap(this.mapBox, `${this.name}-communities`, this.network, this.state, open);
    } else {
      this.showNodes(this.network.nodes);
    }
    this.showAll();
    this.choose(this.network.nodes[position]);
  }

  filter(changes) {
    this.update(changes);
    if (this.state.chosen) this.choose(this.state.chosen);
  }

  recolour(byGroups) {
    this.state.byGroups = byGroups;
    this.map?.redraw();
    this.choose(this.state.chosen);
  }

  moved() {
    this.onChange(this.network, this.state);
  }

  showAll() {
    this.search.reset();
    this.showMap(this.isLarge);
    this.view.resetZoom();
    this.choose(null);
  }

  showMap(visible) {
    this.mapBox.hidden = !visible;
    this.graphBox.hidden = visible;
  }

  choose(node) {
    if (!node) return this.update(selection(null, this.state), overviewPanel(this.network, this));
    if (this.isLarge && (this.graphBox.hidden || !this.view.nodes.includes(node))) {
      const neighbours = node.edges.map((edge) => otherEnd(edge, node));
      this.showPart([node, ...neighbours, ...(node.home?.members ?? [])]);
    }
    this.view.bringIntoView(node);
    this.update(selection(node, this.state), variablePanel(node, this.state, this.network, this));
  }

  /** Highlights a community, or in a large network draws it alone. Null means those in none. */
  open(community) {
    const members =
      community?.members ?? byProminence(this.network.nodes.filter((node) => !node.home));
    if (this.isLarge) this.showPart(members);
    const title = community ? `Community ${community.number}` : "In no community";
    const highlighted = this.isLarge ? null : new Set(members);
    this.update({ chosen: null, highlighted }, listPanel(title, members, this.network, this));
  }

  showPart(nodes) {
    this.showMap(false);
    for (const node of nodes) node.dragged = null;
    this.showNodes([...new Set(nodes)].slice(0, MOST_NODES_DRAWN));
  }

  showNodes(some) {
    const included = new Set(some);
    const nodes = byProminence(some);
    const edges = this.network.edges.filter(({ from, to }) => included.has(from) && included.has(to));
    const likely = edgesFrom(edges, this.network.cut);
    if (this.isLarge) layOutPart(nodes, likely);
    const scale = figureScale(nodes, likely.length ? likely : edges);
    const { hasProbabilities } = this.network;
    this.view.show(nodes, edges, { ...scale, outlines: true, hasProbabilities });
  }

  update(changes, panel) {
    Object.assign(this.state, changes);
    if (panel) this.replacePanel(panel);
    this.status.textContent = this.graphBox.hidden
      ? "Choose a community to see inside it."
      : this.summary();
    this.view.redrawSoon();
    this.onChange(this.network, this.state);
  }

  /** The link that was pressed goes with the old panel, so the new one's heading takes the focus. */
  replacePanel(parts) {
    const hadFocus = this.side.contains(document.activeElement);
    this.side.replaceChildren(...parts.filter(Boolean));
    this.side.scrollTop = 0;
    if (hadFocus) Object.assign(this.side.firstChild, { tabIndex: -1 }).focus();
  }

  summary() {
    const edges = this.view.visibleEdges().length;
    const part = this.isLarge ? `${counted(this.view.nodes.length, this.network.noun)}, ` : "";
    const limit =
      edges > MOST_EDGES_DRAWN
        ? `; the ${count(MOST_EDGES_DRAWN)} strongest in view are drawn`
        : "";
    const chosen = this.state.chosen ? `; ${fitted(this.state.chosen.name, 150)} is chosen` : "";
    return part + counted(edges, "edge") + limit + chosen;
  }
}
