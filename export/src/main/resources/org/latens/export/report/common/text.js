// Names and numbers as the reader sees them.

const count = d3.format(",");
const twoPlaces = d3.format(".2f");
const threePlaces = d3.format(".3f");
const percent = d3.format(".0%");

const counted = (number, one, many = `${one}s`) => `${count(number)} ${number === 1 ? one : many}`;

/** Swaps what XML cannot hold for visible stand-ins, so that a saved SVG stays valid. */
function printable(text) {
  return String(text)
    .replace(/[\t\r\n]+/g, " ")
    .replace(/[\0-\x1f]/g, (control) => String.fromCharCode(0x2400 + control.charCodeAt(0)))
    .replace(/[\p{Surrogate}\ufffe\uffff]/gu, "\ufffd");
}

const FIGURE_FONT = "Helvetica, Arial, sans-serif";
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `100px ${FIGURE_FONT}`;

const textWidth = (text, size = 12) => (ruler.measureText(text).width * size) / 100;

/** The printable text, cut with an ellipsis to a width in pixels. */
function fitted(text, width, size = 12) {
  const whole = printable(text);
  if (textWidth(whole, size) <= width) return whole;
  const letters = [...whole].slice(0, Math.max(0, width / 3));
  while (letters.length > 1 && textWidth(`${letters.join("")}…`, size) > width) letters.pop();
  return `${letters.join("")}…`;
}
