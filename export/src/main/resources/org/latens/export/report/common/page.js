// Building blocks of a page. Data enters the document only as text nodes, never as markup.

const report = JSON.parse(document.getElementById("data").textContent);
const page = document.querySelector("main");

/** An element with the given DOM properties. Absent children are skipped. */
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) {
    if (child instanceof Node) node.append(child);
    else if (child != null && child !== false) node.append(printable(child));
  }
  return node;
}

const block = (className, ...children) => element("div", { className }, ...children);
const note = (...text) => element("p", { className: "note" }, ...text);
const button = (text, onclick, properties) =>
  element("button", { type: "button", onclick, ...properties }, text);
const link = (text, onclick) => button(text, onclick, { className: "link" });

function section(parent, id, title, explanation) {
  return parent.appendChild(
    element("section", { id }, element("h2", {}, title), explanation && note(explanation)),
  );
}

function choice(ariaLabel, options, onchange) {
  const items = options.map((text) => element("option", {}, text));
  const select = element("select", { ariaLabel }, items);
  select.onchange = () => onchange(select.selectedIndex);
  return select;
}

/** Headline figures, as [value, meaning] pairs. */
function factsBlock(pairs) {
  const items = pairs.map(([value, meaning]) => block("", element("strong", {}, value), meaning));
  return block("facts", items);
}

const facts = (pairs) => page.append(factsBlock(pairs));

/** A table whose first `textColumns` columns hold text and the others numbers. */
function table(header, rows, textColumns = 1) {
  const line = (tag, cells) =>
    element(
      "tr",
      {},
      cells.map((cell, column) =>
        element(tag, { className: column < textColumns ? "" : "number" }, cell),
      ),
    );
  const body = element(
    "tbody",
    {},
    rows.map((cells) => line("td", cells)),
  );
  return block("scroll", element("table", {}, element("thead", {}, line("th", header)), body));
}

/** Hands a file to the browser's downloads. */
function download(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The notices and the rest of summary.json. */
function runDetails() {
  const { notices, version, seed } = report.summary;
  const seedText = seed == null ? "" : `, seed ${seed}`;
  const summary = element("pre", { textContent: JSON.stringify(report.summary, null, 2) });
  section(page, "run", "About this run", `Latens ${version}${seedText}.`).append(
    element(
      "ul",
      { className: "notices" },
      notices.map((text) => element("li", {}, text)),
    ),
    element("details", {}, element("summary", {}, "Settings and choices"), summary),
  );
}
