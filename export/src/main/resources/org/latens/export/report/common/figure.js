// A figure that follows its container's width and can be saved. Figures are styled by attributes
// alone, so that a saved one needs no style sheet.

const INK = "#1c2430";
const MUTED = "#5b6675";
const RULE = "#dde2e8";
const PALETTE = [
  "#3b7dc4",
  "#ee9336",
  "#3fa372",
  "#c95d9f",
  "#8268c4",
  "#d9b92e",
  "#3fb8c9",
  "#9c6b4a",
  "#e0625a",
  "#8fb840",
  "#274b7a",
  "#f2a9bb",
];

/** Past the palette, hues step by the golden angle and so stay apart from their predecessors. */
const colour = (index) =>
  PALETTE[index] ?? d3.hcl(index * 137.508, 48, [48, 76, 62][index % 3]).formatHex();

/** Appends an SVG element to a d3 selection. */
function shape(parent, tag, attributes = {}) {
  const child = parent.append(tag);
  for (const [name, value] of Object.entries(attributes)) child.attr(name, value);
  return child;
}

/** Text centred vertically on y; `dy` does it because many editors ignore dominant-baseline. */
const write = (parent, text, x, y, attributes) =>
  shape(parent, "text", { x, y, dy: "0.35em", ...attributes }).text(printable(text));

const tooltip = (target, text) => target.append("title").text(printable(text));

/** Adds a figure. `draw(svg, width)` fills the emptied SVG and returns its height. */
function figure(parent, name, description, draw) {
  const svg = d3.create("svg").attr("role", "img").attr("aria-label", printable(description));
  svg.attr("font-family", FIGURE_FONT).attr("font-size", 12).attr("fill", INK);
  const fileName = name.replace(/[^\p{L}\p{N}]+/gu, "-");
  const caption = element(
    "figcaption",
    {},
    link("Save SVG", () => download(`${fileName}.svg`, svgFile(svg.node()))),
    link("Save PNG", async () => download(`${fileName}.png`, await pngFile(svg.node()))),
  );
  const frame = parent.appendChild(element("figure", {}, svg.node(), caption));
  frame.dataset.name = fileName;
  let width = 0;
  function redraw() {
    width = frame.clientWidth;
    if (width === 0) return;
    svg.selectChildren().remove();
    const paper = shape(svg, "rect", { width, fill: "#fff" });
    const height = Math.ceil(draw(svg, width));
    paper.attr("height", height);
    svg.attr("width", width).attr("height", height).attr("viewBox", `0 0 ${width} ${height}`);
  }
  const refit = () => frame.clientWidth !== width && redraw();
  queueMicrotask(refit); // The rest of the page, which settles the width, is built by then.
  new ResizeObserver(() => requestAnimationFrame(refit)).observe(frame);
  return { svg, redraw };
}

const svgFile = (svg) =>
  new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });

/** Three pixels for each on screen, or fewer where phones would refuse so large a canvas. */
async function pngFile(svg) {
  const image = element("img", { src: URL.createObjectURL(svgFile(svg)) });
  await image.decode();
  const scale = Math.min(3, Math.sqrt(16e6 / (image.width * image.height)));
  const size = { width: image.width * scale, height: image.height * scale };
  const canvas = element("canvas", size);
  canvas.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}

/** Flows `{text, mark(group)}` entries into lines from `top`, and returns the y below them. */
function legend(svg, entries, top, width) {
  let x = 0;
  let y = top + 10;
  for (const entry of entries) {
    const text = fitted(entry.text, width - 30);
    const length = 27 + textWidth(text);
    if (x > 0 && x + length > width) [x, y] = [0, y + 20];
    const group = shape(svg, "g", { transform: `translate(${x + 12},${y})` });
    entry.mark(group);
    write(group, text, 15, 0);
    x += length + 11;
  }
  return entries.length ? y + 12 : top;
}

const dotMark = (fill) => (group) => shape(group, "circle", { r: 5.5, fill });
const lineMark = (stroke, dashes) => (group) =>
  shape(group, "path", { d: "M-9,0H9", stroke, "stroke-width": 2, "stroke-dasharray": dashes });
