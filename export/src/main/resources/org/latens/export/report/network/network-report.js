// The page for a fitted network.

function networkReport(network, summary) {
  const { nodes, edges, communities, cut } = network;
  tellApart(nodes.map((node) => node.name));
  facts([
    [count(nodes.length), "variables"],
    [count(network.rows), "rows"],
    [
      count(network.listedEdges),
      network.hasProbabilities ? `edges with probability ≥ ${cut}` : "edges",
    ],
    [count(communities.length), communities.length === 1 ? "community" : "communities"],
    [count(nodes.filter((node) => node.memberships.length > 1).length), "in several"],
    [count(nodes.filter((node) => !node.home).length), "in none"],
    [network.method, "method"],
  ]);
  if (!network.converged)
    page.append(note("The fit stopped before it converged; see the notices below."));
  if (summary.time) {
    const files = "The temporal network is in temporal.csv, and that of the subjects' means in between.csv.";
    page.append(note(summary.time.has_between ? files : "The temporal network is in temporal.csv."));
  }
  const graph = section(
    page,
    "graph",
    summary.time ? "Contemporaneous dependencies" : "Direct dependencies",
    "An edge joins two variables that depend on each other given all the others; a wider one is stronger. " +
      "Drag a variable to move it. Pinch, or hold Ctrl and scroll, to zoom. In the graph, the arrow keys choose a variable.",
  );
  if (network.omittedEdges) {
    graph.append(
      note(
        `This page holds the ${count(edges.length)} strongest edges and leaves out ${count(network.omittedEdges)}.`,
      ),
    );
  }
  const columns = page.appendChild(block("columns"));
  const matrix = section(
    columns,
    "matrix",
    "Weights by community",
    "The listed edges. Each frame on the diagonal is one community.",
  );
  new Explorer(graph, "network", network, weightMatrix(matrix, network));
  evidenceSection(columns, network, summary.settings);
  centralitySection(page, network);
  if (network.resampled) {
    const resampling = page.appendChild(block("columns"));
    stabilitySections(resampling, network);
    droppingSection(resampling, summary.centrality_stability);
  }
  methodsSection(page, report.methods);
  runDetails();
}

networkReport(networkModel(report.network, report.summary.figure), report.summary);
