// Who wins where: the best method in each row of each metric's table.

function winnersSection(sections) {
  const leads = sections.flatMap((metric) => metric.leads).filter(([, best]) => best.length > 0);
  const wins = d3.sort(
    d3.rollup(
      leads.flatMap(([, best]) => best),
      (cells) => cells.length,
      (method) => method,
    ),
    ([, cells]) => -cells,
  );
  const tally = wins.map(
    ([method, cells], place) =>
      `${method} ${place ? "" : "has the best mean "}in ${count(cells)}${place ? "" : ` of ${counted(leads.length, "comparison")}`}`,
  );
  const shared = leads.some(([, best]) => best.length > 1) ? " A shared win counts for each." : "";
  const doubt = leads.some(([, , level]) => level.length > 0)
    ? "After ≈ come the methods that a paired t-test could not tell from the winner; only pairs with the reference method were tested."
    : "A lead may be small: see the deviations in the tables.";
  const box = section(page, "winners", "Who wins where");
  const cell = ([, best, level]) =>
    block(
      "",
      element("strong", {}, best.join(", ") || "–"),
      level.length > 0 && element("small", {}, ` ≈ ${level.join(", ")}`),
    );
  const heading = (metric, index) => element("a", { href: `#metric-${index}` }, metric.table.title);
  const rows = sections[0].leads.map(([name], row) => [
    name,
    ...sections.map((metric) => cell(metric.leads[row])),
  ]);
  box.append(
    element("p", {}, `${tally.join(", ")}.${shared}`),
    table([sections[0].table.header[0], ...sections.map(heading)], rows, Infinity),
    note(doubt),
  );
}
