// The page for a fitted network.

function networkReport(network) {
  const { nodes, edges, communities, cut } = network;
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
  const graph = section(
    page,
    "graph",
    "Direct dependencies",
    "An edge joins two variables that depend on each other given all the others; a wider one is stronger. " +
      "Drag a variable to move it. Pinch, or hold Ctrl and scroll, to zoom.",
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
    "Each frame on the diagonal is one community.",
  );
  new Explorer(graph, "network", network, weightMatrix(matrix, network));
  evidenceSection(columns, network);
  if (network.resampled) stabilitySections(page.appendChild(block("columns")), network);
  runDetails();
}

function evidenceSection(parent, { evidence, communities }) {
  const title = "Number of communities";
  if (evidence.length < 2) {
    section(parent, "evidence", title, "This run did not compare numbers of communities.");
    return;
  }
  const box = section(
    parent,
    "evidence",
    title,
    "The evidence for each number that was weighed; higher is better. Where the curve is flat, the data cannot tell the numbers apart. " +
      "Broad groups and their parts can both be real, so the marked number, unless you set it, is the one that explains most for its complexity. " +
      "levels.csv has the other scales.",
  );
  const best = d3.max(evidence, ([, score]) => score);
  const points = evidence.map(([number, score]) => [number, score == null ? null : score - best]);
  lineChart(box, "evidence", {
    xLabel: "number of communities",
    yLabel: "log evidence, relative to the best",
    chosen: communities.length,
    series: [{ name: "log evidence", points }],
  });
}

networkReport(networkModel(report.network));
