// How many of each label's tags are false, and how sure the estimates are.

const FIRST_RATES = 30;
const MOST_RATES = 600;
const PINNED = "#b92f1b";
const UNPINNED = "#8d97a4";

/**
 * Adds the figure. Choosing a label calls `choose` with its position in `labels`. Unless checked
 * rows have measured the rates, only their ranges are shown.
 */
function falseRates(parent, labels, isMeasured, choose) {
  const used = labels
    .map((label, position) => ({ ...label, position, pinned: isMeasured && label.pinned }))
    .filter((label) => label.given > 0);
  const rate = (label) => (label.isJudged ? label.rate : -1);
  const mostFalse = d3.sort(used, (label) => -rate(label) * label.given);
  let shown = FIRST_RATES;
  const { redraw } = figure(parent, "false-rates", "False rate of each label", (svg, width) =>
    drawRates(
      svg,
      width,
      d3.sort(mostFalse.slice(0, shown), (label) => -rate(label)),
      (label) => choose(label.position),
    ),
  );
  if (used.length <= FIRST_RATES) return;
  const most = Math.min(used.length, MOST_RATES);
  const more = note(
    `These are the ${FIRST_RATES} labels with the most false tags; labels.csv has all ${count(labels.length)}. `,
    link(`Show ${count(most)}`, () => {
      shown = most;
      more.remove();
      redraw();
    }),
  );
  parent.append(more);
}

function rateMark(parent, pinned, [low, at, high], y) {
  const stroke = pinned ? PINNED : UNPINNED;
  shape(parent, "path", {
    d: `M${low},${y}H${Math.max(high, low + 3)}`,
    stroke,
    "stroke-width": 2,
    "stroke-dasharray": pinned ? null : "3 2",
  });
  if (pinned) shape(parent, "circle", { cx: at, cy: y, r: 4.5, fill: stroke });
}

function drawRates(svg, width, labels, choose) {
  const left = Math.min(0.36 * width, 12 + (d3.max(labels, (label) => textWidth(label.name)) ?? 0));
  const x = d3
    .scaleLinear(
      [0, Math.max(0.1, d3.max(labels, (label) => label.isJudged * label.high) ?? 0)],
      [left + 4, width - 122],
    )
    .nice(4);
  const step = labels.length > 15 ? 18 : 23;
  const bottom = 22 + step * labels.length;
  const end = { "text-anchor": "end" };
  shape(svg, "path", {
    d: x
      .ticks(4)
      .map((tick) => `M${x(tick)},18V${bottom}`)
      .join(""),
    stroke: RULE,
  });
  write(svg, "false", width - 56, 8, { ...end, fill: MUTED });
  write(svg, "of tags", width - 1, 8, { ...end, fill: MUTED });
  labels.forEach((label, row) => {
    const y = 20 + step * (row + 0.5);
    const line = shape(svg, "g", {
      class: !label.isJudged ? "rate unjudged" : label.pinned ? "rate" : "rate unpinned",
      cursor: "pointer",
    });
    shape(line, "rect", { y: y - step / 2, width, height: step, "fill-opacity": 0 });
    write(line, fitted(label.name, left - 8), left - 6, y, end);
    write(line, count(label.given), width - 1, y, { ...end, fill: MUTED });
    line.on("click", () => choose(label));
    if (!label.isJudged) {
      write(line, "could not be judged", x(0) + 4, y, { fill: MUTED, "font-style": "italic" });
      tooltip(line, `${label.name}: too rare to learn, or on every row; its tags are kept`);
      return;
    }
    rateMark(line, label.pinned, [label.low, label.rate, label.high].map(x), y);
    const span = `${Math.round(100 * label.low)}–${percent(label.high)}`;
    write(line, label.pinned ? percent(label.rate) : span, width - 56, y, {
      ...end,
      fill: label.pinned ? INK : MUTED,
    });
    tooltip(
      line,
      `${label.name}: ${percent(label.low)} to ${percent(label.high)} false; ${count(label.dropped)} dropped`,
    );
  });
  drawAxis(svg, d3.axisBottom(x).ticks(4, "%"), 0, bottom);
  const entries = [
    [true, "estimate and range"],
    [false, "range only: too few checked rows"],
  ]
    .filter(([pinned]) => labels.some((label) => label.isJudged && label.pinned === pinned))
    .map(([pinned, text]) => ({ text, mark: (group) => rateMark(group, pinned, [-9, 0, 9], 0) }));
  return legend(svg, entries, bottom + 24, width);
}
