// The graph with its controls and side panel.

const MOST_NODES_DRAWN = 2000;

class Explorer {
  /** `onCut` hears the slider's probability. */
  constructor(parent, name, network, onCut = () => {}) {
    this.network = network;
    this.isLarge = network.nodes.length > MOST_NODES_DRAWN;
    this.state = { cut: network.cut, chosen: null, highlighted: null, names: true };
    this.status = element("span", { className: "status", role: "status" });
    this.side = element("aside", { className: "side" });
    this.graphBox = block("");
    this.mapBox = block("");
    this.view = new GraphView(this.graphBox, name, this.state, (node) => this.choose(node));
    parent.append(
      this.controls(onCut),
      block("explorer", block("", this.mapBox, this.graphBox), this.side),
    );
    if (this.isLarge) {
      communityMap(this.mapBox, `${name}-communities`, network, (community) =>
        this.open(community),
      );
    } else {
      this.view.show(network.nodes, network.edges, network.cut);
    }
    this.showAll();
  }

  controls(onCut) {
    const { noun, hasProbabilities } = this.network;
    const label = `Find a ${noun}`;
    this.search = element("input", { type: "search", placeholder: label, ariaLabel: label });
    this.search.oninput = () => this.find();
    this.search.onkeydown = (event) => {
      if (event.key === "Enter") this.choose(this.matches()[0]);
    };
    const names = element("input", { type: "checkbox", checked: true });
    names.onchange = () => this.update({ names: names.checked });
    return block(
      "controls",
      this.search,
      hasProbabilities && this.slider(onCut),
      element("label", {}, names, "Names"),
      block(
        "group",
        button("+", () => this.view.zoomBy(1.6), { ariaLabel: "Zoom in" }),
        button("−", () => this.view.zoomBy(1 / 1.6), { ariaLabel: "Zoom out" }),
        button(this.isLarge ? "All communities" : "Show all", () => this.showAll(), {
          className: "reset",
        }),
      ),
      this.status,
    );
  }

  slider(onCut) {
    const { lowestCut, cut } = this.network;
    const min = Math.min(cut, Math.ceil(lowestCut * 100) / 100);
    const slider = element("input", { type: "range", min, max: 1, step: "any" });
    slider.value = cut;
    const value = element("output", {}, twoPlaces(cut));
    slider.oninput = () => {
      const cut = Math.max(min, Math.round(slider.valueAsNumber * 100) / 100);
      value.textContent = twoPlaces(cut);
      this.state.cut = cut;
      if (this.state.chosen) this.choose(this.state.chosen);
      else this.update({});
      onCut(cut);
    };
    return element("label", {}, "Probability ≥", value, slider);
  }

  /** Nodes whose name holds the query, an exact match first. */
  matches() {
    const query = this.search.value.trim().toLowerCase();
    const found = this.network.nodes.filter(
      (node) => query && node.name.toLowerCase().includes(query),
    );
    return d3.sort(found, (node) => node.name.toLowerCase() !== query);
  }

  find() {
    if (!this.search.value.trim()) return this.choose(null);
    const found = this.matches();
    this.update(
      { chosen: null, highlighted: new Set(found) },
      listPanel("Matches", found, this.network, this),
    );
  }

  showAll() {
    this.search.value = "";
    this.showMap(this.isLarge);
    this.view.resetZoom();
    this.choose(null);
  }

  showMap(visible) {
    this.mapBox.hidden = !visible;
    this.graphBox.hidden = visible;
  }

  choose(node) {
    if (!node)
      return this.update({ chosen: null, highlighted: null }, overviewPanel(this.network, this));
    if (this.isLarge && (this.graphBox.hidden || !this.view.nodes.includes(node))) {
      const neighbours = node.edges.map((edge) => otherEnd(edge, node));
      this.showPart([node, ...neighbours, ...(node.home?.members ?? [])]);
    }
    const neighbours = edgesFrom(node.edges, this.state.cut).map((edge) => otherEnd(edge, node));
    this.view.bringIntoView(node);
    const panel = variablePanel(node, this.state.cut, this.network, this);
    this.update({ chosen: node, highlighted: new Set([node, ...neighbours]) }, panel);
  }

  /** Highlights a community, or in a large network draws it alone. Null means those in none. */
  open(community) {
    const members =
      community?.members ??
      d3.sort(
        this.network.nodes.filter((node) => !node.home),
        (node) => -node.strength,
      );
    if (this.isLarge) this.showPart(members);
    const title = community ? `Community ${community.number}` : "In no community";
    const highlighted = this.isLarge ? null : new Set(members);
    this.update({ chosen: null, highlighted }, listPanel(title, members, this.network, this));
  }

  showPart(nodes) {
    this.showMap(false);
    this.view.show(
      [...new Set(nodes)].slice(0, MOST_NODES_DRAWN),
      this.network.edges,
      this.network.cut,
    );
  }

  update(changes, panel) {
    Object.assign(this.state, changes);
    if (panel) this.side.replaceChildren(...panel.filter(Boolean));
    this.status.textContent = this.graphBox.hidden
      ? "Choose a community to see inside it."
      : this.summary();
    this.view.redrawSoon();
  }

  summary() {
    const edges = this.view.visibleEdges().length;
    const part = this.isLarge ? `${counted(this.view.nodes.length, this.network.noun)}, ` : "";
    const limit =
      edges > MOST_EDGES_DRAWN
        ? `; the ${count(MOST_EDGES_DRAWN)} strongest in view are drawn`
        : "";
    return part + counted(edges, "edge") + limit;
  }
}
