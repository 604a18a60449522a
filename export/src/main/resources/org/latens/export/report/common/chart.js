// Axes and line charts.

/** Draws a d3 axis in the figures' style. */
function drawAxis(svg, axis, x, y) {
  const group = shape(svg, "g", { transform: `translate(${x},${y})` });
  group.call(axis.tickSize(4).tickSizeOuter(0));
  group.attr("font-family", null).attr("font-size", 11).attr("color", MUTED);
}

const SYMBOLS = d3.symbolsFill;
const MOST_MARKED_POINTS = 30;

/**
 * Adds a line chart of `series: [{name, points: [[x, y, error?]]}]`, with `title`, `xLabel`,
 * `yLabel` and an optional `chosen` x and `ink`. Points whose y is null are left out.
 */
function lineChart(parent, name, chart) {
  const series = chart.series.map((line) => ({
    name: line.name,
    points: d3.sort(
      line.points.filter(([, y]) => y != null),
      ([x]) => x,
    ),
  }));
  figure(parent, name, `${chart.yLabel} against ${chart.xLabel}`, (svg, width) => {
    if (chart.title) write(svg, fitted(chart.title, width * 0.9), 0, 10, { "font-weight": "bold" });
    const box = { top: chart.title ? 28 : 16, right: width - 14, bottom: 240 };
    const { x, y } = chartAxes(
      svg,
      chart,
      series.flatMap((line) => line.points),
      box,
    );
    if (chart.chosen != null) {
      const d = `M${x(chart.chosen)},${box.top}V${box.bottom}`;
      shape(svg, "path", { d, stroke: MUTED, "stroke-dasharray": "3 3" });
      write(svg, "chosen", x(chart.chosen), box.top - 8, {
        "text-anchor": "middle",
        fill: MUTED,
        "font-size": 11,
      });
    }
    series.forEach((line, index) => drawSeries(svg, line, index, x, y, chart.ink));
    const entries = series.map((line, index) => ({
      text: line.name,
      mark:
        line.points.length > MOST_MARKED_POINTS
          ? lineMark(colour(index))
          : (group) => seriesSymbol(group, index),
    }));
    return legend(svg, series.length > 1 ? entries : [], box.bottom + 42, width);
  });
}

function chartAxes(svg, chart, points, box) {
  const reach = points.flatMap(([, y, error]) => [y - (error ?? 0), y + (error ?? 0)]);
  const y = d3.scaleLinear(d3.extent(reach), [box.bottom - 6, box.top + 4]).nice(5);
  const [low, high] = y.domain();
  const yFormat = low === high ? d3.format(",.4~r") : y.tickFormat(5);
  const left = 28 + (d3.max(y.ticks(5), (tick) => textWidth(yFormat(tick), 11)) ?? 0);
  const xs = d3.sort(new Set(points.map(([x]) => x)));
  const [first, last] = d3.extent([...xs, chart.chosen]);
  // A search over penalties doubles or more at each step, which only a log scale spreads out.
  const isGeometric =
    first > 0 && last >= 50 * first && xs[1] > 1.2 * first && d3.median(xs) < last / 5;
  const x = (isGeometric ? d3.scaleLog : d3.scaleLinear)([first, last], [left + 12, box.right - 8]);
  const whole = xs.every(Number.isInteger);
  const xFormat = d3.format(",.4~r");
  const round = isGeometric
    ? x.ticks(5).filter((tick) => x.tickFormat(5)(tick))
    : x.ticks(6).filter((tick) => !whole || Number.isInteger(tick));
  const areApart = d3.pairs(xs).every(([a, b]) => x(b) - x(a) > 16 + textWidth(xFormat(b), 11));
  const ticks = areApart && xs.length <= 12 ? xs : round;
  const grid = y.ticks(5).map((tick) => `M${left},${y(tick)}H${box.right}`);
  shape(svg, "path", { d: grid.join(""), stroke: RULE });
  drawAxis(svg, d3.axisLeft(y).ticks(5).tickFormat(yFormat), left, 0);
  drawAxis(svg, d3.axisBottom(x).tickValues(ticks).tickFormat(xFormat), 0, box.bottom);
  const centred = { "text-anchor": "middle" };
  write(svg, chart.xLabel, (left + box.right) / 2, box.bottom + 30, centred);
  write(svg, fitted(chart.yLabel, box.bottom), -(box.top + box.bottom) / 2, 8, {
    ...centred,
    transform: "rotate(-90)",
  });
  return { x, y };
}

function drawSeries(svg, { name, points }, index, x, y, stroke = colour(index)) {
  const d = d3.line(
    (point) => x(point[0]),
    (point) => y(point[1]),
  )(points);
  shape(svg, "path", { d, fill: "none", stroke, "stroke-width": 1.7, class: "series" });
  if (points.length > MOST_MARKED_POINTS) return;
  for (const [at, value, error] of points) {
    if (error) {
      const bar = `M${x(at)},${y(value - error)}V${y(value + error)}`;
      shape(svg, "path", { d: bar, stroke, opacity: 0.55 });
    }
    const mark = seriesSymbol(svg, index).attr("transform", `translate(${x(at)},${y(value)})`);
    tooltip(mark.attr("fill", stroke), `${name} at ${at}: ${d3.format(",.6~r")(value)}`);
  }
}

/** Series differ by symbol as well as by colour, which survives printing in grey. */
const seriesSymbol = (parent, index) =>
  shape(parent, "path", {
    d: d3.symbol(SYMBOLS[index % SYMBOLS.length], 40)(),
    fill: colour(index),
  });
