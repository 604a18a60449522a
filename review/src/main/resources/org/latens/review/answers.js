// The reader's answers on one row: any number of tags, or one class. They start as the row stands.

class Answers {
  /** `draft` lists the labels that were ticked before. */
  constructor(row, draft, { onchange, onwithdraw }) {
    Object.assign(this, { row, onchange, onwithdraw });
    this.said = new Map(Object.entries(row.verdicts));
    this.tags = [...row.tags];
    this.start = this.standing();
    this.ticked = new Set(draft ?? this.start);
    this.ticked.forEach((label) => this.list(label));
    this.cursor = 0;
    this.node = element("ul", { className: "tags", ariaLabel: report.oneClass ? "Classes" : "Tags" });
  }

  standing() {
    const stands = ({ label, given }) => (this.said.has(label) ? this.said.get(label) === "yes" : given);
    return this.tags.filter(stands).map((tag) => tag.label);
  }

  /** The ticks, if they are no longer those of the start. */
  draft() {
    const isSame = this.ticked.size === this.start.length && this.start.every((label) => this.ticked.has(label));
    return isSame ? null : [...this.ticked];
  }

  /** The line of a label, which is added if need be. */
  list(label) {
    if (!this.tags.some((tag) => tag.label === label)) this.tags.push({ label, given: false });
    return this.tags.findIndex((tag) => tag.label === label);
  }

  tick(labels, cursor = this.cursor) {
    Object.assign(this, { ticked: new Set(labels), cursor });
    this.draw();
    this.onchange();
  }

  move(steps) {
    this.cursor = Math.max(0, Math.min(this.tags.length - 1, this.cursor + steps));
    this.draw();
  }

  withdrawMarked() {
    const label = this.tags[this.cursor]?.label;
    if (this.said.has(label)) this.onwithdraw(label);
  }

  /** Also brings the marked line into view. */
  draw() {
    const lines = this.tags.map((tag, line) => this.line(tag, line));
    this.node.classList.toggle("many", lines.length > this.mostInAColumn);
    this.node.replaceChildren(...lines);
    if (this.node.isConnected) lines[this.cursor]?.scrollIntoView({ block: "nearest" });
  }

  line(tag, line) {
    const { label, given, probability, reason } = tag;
    const on = this.ticked.has(label);
    const state = given ? (on ? "kept" : "dropped") : on ? "added" : "absent";
    const isSaved = this.said.has(label);
    const isSuspect = !isSaved && probability != null && this.isSuspect(tag);
    const hints = [
      given ? "given" : isSuspect && "suggested",
      isSaved
        ? `saved as ${this.said.get(label) === "yes" ? "true" : "false"}`
        : probability != null && `${chance(probability)} likely`,
    ];
    const shortcut = this.shortcut(label, line);
    return element(
      "li",
      { className: state, ariaCurrent: line === this.cursor ? "true" : null },
      element(
        "button",
        { type: "button", role: this.role, ariaChecked: on, tabIndex: -1, onclick: () => this.press(label) },
        element("kbd", { className: shortcut ? "keys" : "keys unbound" }, shortcut),
        element("span", { className: "box", ariaHidden: true }),
        element(
          "span",
          { className: "words" },
          element("span", { className: "name" }, label),
          element("small", { className: isSuspect ? "hint suspect" : "hint" }, hints.filter(Boolean).join(" · ")),
          Boolean(reason) && !isSaved && element("small", { className: "reason" }, reason),
        ),
      ),
      isSaved &&
        button("Withdraw", () => this.onwithdraw(label), {
          className: "link withdraw",
          ariaLabel: `Withdraw the verdict on ${label}`,
        }),
    );
  }
}

/** Each line is on or off by itself, and its key is its place in the list. */
class TagAnswers extends Answers {
  role = "checkbox";
  mostInAColumn = 8;

  isSuspect = ({ given, probability }) => given === probability < report.cut;

  shortcut = (label, line) => (line < 9 ? String(line + 1) : "");

  keys() {
    const digits = this.tags.slice(0, 9).map(({ label }, line) => [line + 1, () => this.press(label)]);
    const decide = (on) => () => this.cursor < this.tags.length && this.set(this.tags[this.cursor].label, on, 1);
    return { ...Object.fromEntries(digits), y: decide(true), n: decide(false) };
  }

  set(label, on, steps = 0) {
    const others = [...this.ticked].filter((other) => other !== label);
    this.tick(on ? [...others, label] : others, this.list(label) + steps);
  }

  press(label) {
    this.set(label, !this.ticked.has(label));
  }

  followModel() {
    const isLikely = ({ label, probability }) =>
      probability == null || this.said.has(label) ? this.ticked.has(label) : probability >= report.cut;
    this.tick(this.tags.filter(isLikely).map((tag) => tag.label));
  }

  /** A verdict on every line. */
  verdicts() {
    return Object.fromEntries(this.tags.map(({ label }) => [label, this.ticked.has(label) ? "yes" : "no"]));
  }
}

/**
 * The key of each class, the same on every row: its own name if all are digits, or else its number.
 * Above ten classes all numbers have as many digits, so that none is the start of another.
 */
const CLASS_KEYS = new Map(
  report.labels.map((label, k, all) => {
    if (all.every((name) => /^\d$/.test(name))) return [label, label];
    return [label, all.length <= 10 ? String((k + 1) % 10) : String(k + 1).padStart(String(all.length).length, "0")];
  }),
);

/** Choosing a class replaces the one before. */
class ClassAnswers extends Answers {
  role = "radio";
  mostInAColumn = 5;
  typed = "";

  constructor(...parts) {
    super(...parts);
    this.cursor = Math.max(0, this.tags.findIndex((tag) => this.ticked.has(tag.label)));
  }

  /** A row with no class, or with several from its annotators, starts at the likeliest. */
  standing() {
    const all = super.standing();
    const confirmed = all.filter((label) => this.said.has(label));
    if (confirmed.length > 0) return confirmed.slice(-1);
    return all.length === 1 || (all.length === 0 && this.row.checked !== "tags") ? all : this.likeliest();
  }

  likeliest() {
    const best = d3.greatest(this.tags, (tag) => (this.said.get(tag.label) === "no" ? undefined : tag.probability));
    return best ? [best.label] : [];
  }

  isSuspect = ({ label, given }) => given !== (label === this.likeliest()[0]);

  shortcut = (label) => CLASS_KEYS.get(label);

  keys() {
    const digits = d3.range(10).map((digit) => [digit, () => this.type(digit)]);
    const choose = () => this.tags[this.cursor] && this.press(this.tags[this.cursor].label);
    return { ...Object.fromEntries(digits), y: choose };
  }

  type(digit) {
    this.typed += digit;
    const [label, key] = [...CLASS_KEYS].find(([, key]) => key.startsWith(this.typed)) ?? [];
    if (key === this.typed) this.press(label);
    else if (!key) this.typed = "";
  }

  set(label) {
    this.typed = "";
    this.tick([label], this.list(label));
  }

  press(label) {
    this.set(label);
  }

  followModel() {
    this.likeliest().forEach((label) => this.set(label));
  }

  /** A yes rules out the other classes, so only those that stood need a no. */
  verdicts() {
    const isNamed = ({ label, given }) =>
      this.ticked.size === 0 || this.ticked.has(label) || given || this.said.get(label) === "yes";
    return Object.fromEntries(
      this.tags.filter(isNamed).map(({ label }) => [label, this.ticked.has(label) ? "yes" : "no"]),
    );
  }
}
