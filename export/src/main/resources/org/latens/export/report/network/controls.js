// The controls above a graph.

const MOST_SUGGESTED = 6;

/** The least probability that is written as 1.00. */
const NEARLY_CERTAIN = 0.995;

/** The nodes whose names hold the query: whole names first, then their starts, then the rest. */
function bestMatches(nodes, query) {
  const bare = (text) => text.toLowerCase().replace(/[\s_]+/g, "");
  const wanted = bare(query);
  return d3.sort(
    nodes.filter(({ name }) => (wanted ? bare(name).includes(wanted) : name.includes(query))),
    ({ name }) => name.toLowerCase() !== query.toLowerCase(),
    ({ name }) => bare(name) !== wanted,
    ({ name }) => !bare(name).startsWith(wanted),
  );
}

/**
 * A search field that suggests names just below itself, where a phone's keyboard does not cover
 * them. `actions` has `nodes()`, `choose(node)`, and `list(nodes)` for the matches so far.
 */
function searchBox(noun, actions) {
  const label = `Find a ${noun}`;
  const input = element("input", { type: "search", placeholder: label, ariaLabel: label });
  Object.assign(input, { autocomplete: "off", autocapitalize: "none", spellcheck: false });
  const suggestions = block("suggestions");
  const form = element("form", { className: "search", role: "search" }, input, suggestions);
  const query = () => input.value.trim();
  const matches = () => (query() ? bestMatches(actions.nodes(), query()) : []);
  function pick(node) {
    if (!node) return;
    suggestions.replaceChildren();
    actions.choose(node);
    actions.focus(); // This also puts a phone's keyboard away.
  }
  input.oninput = () => {
    const found = matches();
    const offers = found.slice(0, MOST_SUGGESTED).map((node) => link(node.name, () => pick(node)));
    if (query() && found.length === 0) offers.push(note(`No ${noun} has that name.`));
    suggestions.replaceChildren(...offers);
    if (query()) actions.list(found);
    else actions.choose(null);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    pick(matches()[0]);
  };
  form.onreset = () => suggestions.replaceChildren();
  // Safari does not focus a button that is pressed, and the list would close before the click.
  suggestions.onmousedown = (event) => event.preventDefault();
  return form;
}

function probabilitySlider({ lowestCut, cut }, onchange) {
  const min = Math.min(Math.floor(100 * cut), Math.ceil(100 * lowestCut - 1e-9)) / 100;
  const slider = element("input", { type: "range", min, max: 1, step: 0.01, value: cut });
  const value = element("output", {}, twoPlaces(cut));
  slider.oninput = () => {
    value.textContent = twoPlaces(slider.valueAsNumber);
    onchange(Math.min(NEARLY_CERTAIN, slider.valueAsNumber));
  };
  return element("label", {}, "Probability ≥", value, slider);
}

function weightField(minWeight, onchange) {
  const input = element("input", { type: "number", min: 0, step: 0.01, value: minWeight });
  input.oninput = () => onchange(Math.max(0, input.valueAsNumber || 0));
  return element("label", {}, "Weight ≥", input);
}

function checkbox(text, onchange) {
  const input = element("input", { type: "checkbox", checked: true });
  input.onchange = () => onchange(input.checked);
  return element("label", {}, input, text);
}

function levelChoice({ levels, level }, onchange) {
  const texts = levels.map(
    ({ count, isMain }) => counted(count, "community", "communities") + (isMain ? " (main)" : ""),
  );
  const select = choice("Level of communities", texts, onchange);
  select.selectedIndex = level;
  return element("label", { className: "level" }, "Level", select);
}

const zoomButtons = (zoomBy, resetText, reset) =>
  block(
    "group",
    button("+", () => zoomBy(ZOOM_STEP), { ariaLabel: "Zoom in" }),
    button("−", () => zoomBy(1 / ZOOM_STEP), { ariaLabel: "Zoom out" }),
    button(resetText, reset, { className: "reset" }),
  );
