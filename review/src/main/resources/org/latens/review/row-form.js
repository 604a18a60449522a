// One row, and the reader's answers on its tags. They start as the tags stand.

class RowForm {
  /** `draft` holds answers that were made before a reload. */
  constructor(row, query, draft, onchange) {
    Object.assign(this, { row, onchange, cursor: 0 });
    this.tags = row.tags.map((tag) => ({ ...tag, on: RowForm.standing(tag) }));
    for (const [label, word] of Object.entries(draft ?? {})) this.listed(label).on = word === "yes";
    this.list = element("ul", { className: "tags", ariaLabel: "Tags" });
    this.picker = new LabelPicker(
      () => [...new Set([...row.likely, ...report.labels])],
      (label) => {
        this.set(this.tags.indexOf(this.listed(label)), true);
        this.focus();
      },
      () => this.focus(),
    );
    const badge = { row: "checked", audit: "audited" }[row.checked];
    this.node = element(
      "article",
      { tabIndex: -1 },
      element("h2", {}, `Row ${row.id}`, badge && element("small", {}, badge)),
      rowContent(row.content, query),
      this.list,
      block("tools", this.picker.node, this.tags.length > 2 && this.shortcuts()),
    );
    this.draw();
  }

  static standing = (tag) => (tag.verdict ? tag.verdict === "yes" : tag.given);

  shortcuts() {
    const shortcut = (text, name, action) =>
      button([text, element("kbd", { className: "keys" }, name)], () => {
        action();
        this.focus();
      });
    return [
      shortcut("None", "0", () => this.setAll(() => false)),
      shortcut("Likely ones", "M", () => this.followModel()),
    ];
  }

  followModel() {
    this.setAll((tag) => (tag.probability == null ? tag.on : tag.probability >= report.cut));
  }

  setAll(isOn) {
    this.tags.forEach((tag) => (tag.on = isOn(tag)));
    this.draw();
    this.onchange();
  }

  focus() {
    this.node.focus({ preventScroll: true });
  }

  /** A verdict on every tag that is listed. */
  verdicts() {
    return Object.fromEntries(this.tags.map((tag) => [tag.label, tag.on ? "yes" : "no"]));
  }

  isChanged() {
    return this.tags.some((tag) => tag.on !== RowForm.standing(tag));
  }

  /** The line of a label, which is added if need be. */
  listed(label) {
    const isLine = (tag) => tag.label === label;
    if (!this.tags.some(isLine)) this.tags.push({ label, given: false, on: false });
    return this.tags.find(isLine);
  }

  toggle(line) {
    if (line < this.tags.length) this.set(line, !this.tags[line].on);
  }

  set(line, on, steps = 0) {
    if (line >= this.tags.length) return;
    this.tags[line].on = on;
    this.cursor = line + steps;
    this.draw();
    this.onchange();
  }

  move(steps) {
    this.cursor = Math.max(0, Math.min(this.tags.length - 1, this.cursor + steps));
    this.draw();
    this.list.children[this.cursor]?.scrollIntoView({ block: "nearest" });
  }

  draw() {
    const none = element("li", { className: "note" }, "This row has no tags.");
    const lines = this.tags.map((tag, line) => this.line(tag, line));
    this.list.classList.toggle("many", lines.length > 8);
    this.list.replaceChildren(...(this.tags.some((tag) => tag.given) ? [] : [none]), ...lines);
  }

  line({ label, given, on, probability, verdict }, line) {
    const state = given ? (on ? "kept" : "dropped") : on ? "added" : "absent";
    const isSuspect = probability != null && given === (probability < report.cut);
    const origin = given ? (isSuspect ? "suspect" : "given") : probability ? "missing?" : "";
    const hint = verdict
      ? `saved as ${verdict === "yes" ? "true" : "false"}`
      : probability != null && [
          element("span", { className: "origin" }, `${origin || "absent"} · `),
          `${chance(probability)} likely`,
        ];
    const onclick = () => {
      this.toggle(line);
      this.focus();
    };
    return element(
      "li",
      { className: state, ariaCurrent: line === this.cursor ? "true" : null },
      element(
        "button",
        { type: "button", role: "checkbox", ariaChecked: on, tabIndex: -1, onclick },
        element("kbd", { className: line < 9 ? "keys" : "keys unbound" }, line + 1),
        element("span", { className: "box", ariaHidden: true }),
        element("span", { className: "name" }, label),
        element("small", { className: isSuspect ? "suspect" : "" }, hint),
        element("span", { className: "state" }, state === "absent" ? "" : state),
      ),
    );
  }
}

function similarRows(rows) {
  const items = rows.map(({ id, content, tags, checked }) =>
    element(
      "li",
      {},
      block("line", element("small", {}, checked ? `${id} · checked` : id), " ", rowLine(content)),
      chips(tags.map((label) => ({ label, kind: checked ? "yes" : "" }))),
    ),
  );
  return rows.length
    ? block("similar", element("h3", {}, "Similar rows"), element("ul", {}, items))
    : "";
}
