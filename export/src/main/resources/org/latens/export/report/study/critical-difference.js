// Demšar's diagram: methods by mean rank, with a bar joining those that the test cannot tell apart.

/** The longest runs of sorted ranks that span less than the critical difference, as [first, last]. */
function tiedRuns(ranks, criticalDifference) {
  const runs = [];
  ranks.forEach((rank, first) => {
    const last = ranks.findLastIndex((other) => other - rank < criticalDifference);
    if (last > first && last > (runs.at(-1)?.[1] ?? -1)) runs.push([first, last]);
  });
  return runs;
}

function criticalDifferenceDiagram(parent, title, { methods, meanRanks, criticalDifference }) {
  const ranked = d3.sort(d3.zip(methods, meanRanks), ([, rank]) => rank);
  const ranks = ranked.map(([, rank]) => rank);
  const runs = tiedRuns(ranks, criticalDifference);
  figure(parent, `${title}-ranks`, `Critical-difference diagram for ${title}`, (svg, width) => {
    const margin = Math.min(0.3 * width, 56 + d3.max(methods, (method) => textWidth(method)));
    const x = d3.scaleLinear([1, methods.length], [margin, width - margin]);
    const axis = 66;
    write(svg, fitted(`${title}: mean rank`, 0.9 * width), 0, 10, { "font-weight": "bold" });
    drawAxis(
      svg,
      d3
        .axisTop(x)
        .tickValues(d3.range(1, methods.length + 1))
        .tickFormat(count),
      0,
      axis,
    );
    // With few cases the difference can be longer than the axis; it then runs off the figure.
    const end = x(1 + criticalDifference);
    shape(svg, "path", { d: `M${x(1)},36v8m0,-4H${end}m0,-4v8`, fill: "none", stroke: INK });
    write(svg, `critical difference ${twoPlaces(criticalDifference)}`, x(1), 28, {
      "font-size": 11,
    });
    const top = axis + 20 + 8 * runs.length;
    const half = Math.ceil(ranked.length / 2);
    ranked.forEach(([method, rank], place) => {
      const isLeft = place < half;
      const y = top + 19 * (isLeft ? place : ranked.length - 1 - place);
      const edge = isLeft ? margin - 8 : width - margin + 8;
      shape(svg, "path", { d: `M${x(rank)},${axis}V${y}H${edge}`, fill: "none", stroke: MUTED });
      const name = fitted(method, margin - 44);
      const text = isLeft ? `${name} ${twoPlaces(rank)}` : `${twoPlaces(rank)} ${name}`;
      write(svg, text, edge + (isLeft ? -4 : 4), y, { "text-anchor": isLeft ? "end" : "start" });
    });
    runs.forEach(([first, last], row) => {
      const d = `M${x(ranks[first]) - 3},${axis + 10 + 8 * row}H${x(ranks[last]) + 3}`;
      const bar = shape(svg, "path", { class: "tied", d, stroke: INK, "stroke-width": 3.5 });
      tooltip(
        bar,
        ranked
          .slice(first, last + 1)
          .map(([method]) => method)
          .join(", "),
      );
    });
    return top + 19 * half;
  });
}
