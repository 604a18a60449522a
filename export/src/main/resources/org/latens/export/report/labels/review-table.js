// The table in which tags are marked. Only one page of it is ever in the document.

const PAGE_SIZE = 15;
const NARROW = matchMedia("(max-width: 900px)");
const DOUBTFUL = "Least probable first";
const CHANGES = "Dropped or added";
const UNJUDGED = "Not judged";
const SUGGESTED =
  "Varied, doubtful rows, as in review-next.csv. Check them to fix errors; for training a tagger, random rows do as well.";
const STATES = { marked: "not downloaded", downloaded: "awaits a run", used: "used" };

class ReviewTable {
  constructor(parent, { review, labels, cut }) {
    review.tagsOfRow = review.ids.map(() => []);
    review.row.forEach((row, tag) => review.tagsOfRow[row].push(tag));
    const verdicts = new Verdicts(review, labels, () => this.moveTo(this.cursor));
    Object.assign(this, { review, labels, cut, verdicts, memory: tabMemory("latens-place") });
    this.sheet = element("div", {
      className: "review",
      tabIndex: 0,
      role: "group",
      ariaLabel: "Tags to review",
    });
    this.unjudged = new Set(review.unjudged);
    this.changed = new Set(review.changed);
    this.side = block("beside");
    this.explanation = note();
    this.position = element("span", { className: "position", role: "status" });
    this.progress = element("span", { className: "progress" });
    parent.append(
      this.filters(),
      this.explanation,
      block("desk", this.sheet, this.side),
      block(
        "controls",
        button("Previous", () => this.turn(-1)),
        button("Next", () => this.turn(1)),
        this.position,
        button("Download verified.csv", () => this.download(), { className: "primary" }),
        this.progress,
      ),
    );
    NARROW.addEventListener("change", () => this.moveTo(this.cursor));
    this.resume(this.memory.read());
    listenToKeys(this);
  }

  filters() {
    const { review, labels, verdicts } = this;
    // Another tab's mark can add a missing tag.
    const all = () => d3.range(review.row.length);
    this.views = new Map([[DOUBTFUL, () => d3.range(review.given)]]);
    if (review.given < review.row.length)
      this.views.set("Missing tags", () => all().slice(review.given));
    if (review.changed.length) this.views.set(CHANGES, () => review.changed);
    if (review.unjudged.length) this.views.set(UNJUDGED, () => review.unjudged);
    if (review.suggested.length)
      this.views.set("Suggested rows", () =>
        review.suggested.flatMap((row) => review.tagsOfRow[row]),
      );
    this.views.set("Without a verdict", () => all().filter((tag) => !verdicts.current(tag)));
    this.views.set("With a verdict", () => all().filter((tag) => verdicts.current(tag)));
    const refilter = () => this.filter();
    this.view = choice("Tags to show", [...this.views.keys()], refilter);
    this.label = choice(
      "Label",
      ["All labels", ...labels.map(({ name }) => fitted(name, 220))],
      refilter,
    );
    const hint = "Find an id, text or value";
    this.search = element("input", {
      type: "search",
      placeholder: hint,
      ariaLabel: hint,
      oninput: refilter,
    });
    return block("controls", this.view, this.label, this.search);
  }

  /** Shows one view, for one label (-1 for all), and takes the keyboard. */
  open(view, label = -1, query = "") {
    this.view.value = this.views.has(view) ? view : DOUBTFUL;
    this.label.selectedIndex = label + 1;
    this.search.value = query;
    this.filter();
    this.sheet.closest("section").scrollIntoView();
    this.sheet.focus({ preventScroll: true });
  }

  /** Goes back to where the tab was before a reload, if it showed the same run. */
  resume(place) {
    if (place?.run !== this.review.run) return this.filter();
    [this.view.value, this.label.selectedIndex, this.search.value] = place.filters;
    if (this.view.selectedIndex < 0) this.view.selectedIndex = 0;
    this.filter();
    const line = this.tags.indexOf(place.tag);
    if (line >= 0) this.moveTo(line);
  }

  /** A row's content, if the page has it, with its packed numbers among its values. */
  content(row) {
    const content = this.review.contents[row];
    if (!content?.numbers) return content;
    const bytes = new DataView(Uint8Array.from(atob(content.numbers), (c) => c.charCodeAt(0)).buffer);
    const numbers = this.review.numberNames.map((name, k) => {
      const value = bytes.getFloat64(8 * k);
      return [name, Number.isFinite(value) ? value : null];
    });
    return { ...content, values: [...content.values, ...numbers] };
  }

  /** Lists the tags that the controls ask for, and goes to the first without a verdict. */
  filter() {
    const { ids, row, label } = this.review;
    const wanted = this.label.selectedIndex - 1;
    const query = this.search.value.trim().toLowerCase();
    if (query)
      this.words ??= ids.map((id, k) => {
        const { texts, values } = this.content(k) ?? { texts: [], values: [] };
        const cells = [...texts, ...values].map(([, value]) => value);
        // A number is found as it is shown, and with all its digits.
        return [id, ...new Set([...cells.map(valueText), ...cells.map(String)])].join("\n").toLowerCase();
      });
    const found = query && this.words.map((words) => words.includes(query));
    this.tags = this.views
      .get(this.view.value)()
      .filter((tag) => (wanted < 0 || label[tag] === wanted) && (!query || found[row[tag]]));
    this.explanation.textContent = this.view.value === "Suggested rows" ? SUGGESTED : "";
    this.moveTo(this.tags.findIndex((tag) => !this.verdicts.current(tag)));
  }

  /** Clears the present line, or else the one from which a verdict has just moved on. */
  clear() {
    const isOpen = (line) => line >= this.tags.length || !this.verdicts.current(this.tags[line]);
    const line = isOpen(this.cursor) && this.justMarked != null ? this.justMarked : this.cursor;
    if (!isOpen(line)) this.mark(line, "", 0);
  }

  mark(line, verdict, steps) {
    this.verdicts.mark(this.tags[line], verdict);
    this.moveTo(line + steps);
    this.justMarked = line;
  }

  /** On a phone the open row closes above the tapped one, which must not move under the finger. */
  tap(line, action) {
    const top = () => this.sheet.querySelectorAll("tbody tr")[line % PAGE_SIZE].getBoundingClientRect().top;
    const before = top();
    action();
    scrollBy(0, top() - before);
    this.sheet.focus({ preventScroll: true });
  }

  download() {
    this.verdicts.download();
    this.moveTo(this.cursor);
  }

  turn(pages) {
    this.moveTo(Math.min(this.tags.length - 1, this.pageStart() + pages * PAGE_SIZE));
    if (this.sheet.getBoundingClientRect().top < 0) this.sheet.scrollIntoView();
  }

  pageStart() {
    const line = Math.max(0, Math.min(this.tags.length - 1, this.cursor));
    return line - (line % PAGE_SIZE);
  }

  /** The cursor may rest one past the last line, where keys pass no verdict. */
  moveTo(line) {
    this.cursor = Math.max(0, Math.min(this.tags.length, line));
    this.justMarked = null;
    const start = this.pageStart();
    const end = Math.min(this.tags.length, start + PAGE_SIZE);
    const tag = this.tags[this.cursor];
    const chanceTitle = NARROW.matches ? "Prob." : "Probability";
    const header = ["Row", "Label", chanceTitle, "Verdict", "Content"].map((text, column) =>
      element("th", { className: column === 2 ? "number" : "" }, text),
    );
    const lines = d3.range(start, end).map((line) => this.line(line));
    this.sheet.replaceChildren(
      element(
        "table",
        {},
        element("thead", {}, element("tr", {}, header)),
        element("tbody", {}, lines),
      ),
    );
    if (end > 0 && tag == null)
      this.sheet.append(element("p", { ariaCurrent: "true" }, "That was the last tag."));
    this.side.replaceChildren(tag == null || NARROW.matches ? "" : this.card(tag));
    if (this.review.row[tag] !== this.shownRow) this.side.scrollTop = 0;
    this.shownRow = this.review.row[tag];
    this.position.textContent = end
      ? `${count(start + 1)}–${count(end)} of ${count(this.tags.length)}`
      : "No such tags";
    this.showProgress();
    const filters = [this.view.value, this.label.selectedIndex, this.search.value];
    this.memory.write({ run: this.review.run, filters, tag });
  }

  line(line) {
    const tag = this.tags[line];
    const [id, label] = this.verdicts.names(tag);
    const current = this.verdicts.current(tag);
    const state = this.verdicts.state(tag);
    const toggle = (verdict) => (event) => {
      event.stopPropagation();
      this.tap(line, () => this.mark(line, current === verdict ? "" : verdict, 0));
    };
    const buttons = ["yes", "no"].map((verdict) =>
      button(verdict, toggle(verdict), {
        className: verdict,
        ariaPressed: current === verdict,
        tabIndex: -1,
      }),
    );
    const onclick = () => this.tap(line, () => this.cursor === line || this.moveTo(line));
    const content = this.content(this.review.row[tag]);
    const isCurrent = line === this.cursor;
    const remark = this.remark(tag);
    return element(
      "tr",
      { className: state, ariaCurrent: isCurrent ? "true" : null, onclick },
      element("td", {}, id),
      element("td", {}, label, remark && element("small", {}, remark)),
      element(
        "td",
        { className: this.kind(tag) === "suspect" ? "number doubtful" : "number" },
        this.probability(tag),
      ),
      element("td", { className: "verdict" }, buttons, state && element("small", {}, STATES[state])),
      element(
        "td",
        { className: "context" },
        isCurrent && NARROW.matches ? this.card(tag) : content && picturedLine(content),
      ),
    );
  }

  /** What the corrected table does with a tag, or else what might be done. */
  remark(tag) {
    const isChanged = this.changed.has(tag);
    if (tag >= this.review.given) return isChanged ? "not given, added" : "not given";
    const [, replacement] = this.review.advice[tag] ?? [];
    if (replacement) return `${isChanged ? "changed to" : "perhaps"} ${replacement}`;
    return isChanged && "dropped";
  }

  probability(tag) {
    const probability = this.review.probability[tag];
    if (this.unjudged.has(tag)) return element("small", { className: "unjudged" }, "not judged");
    if (probability == null) return "";
    return probability < 0.001 ? "<0.001" : threePlaces(probability);
  }

  /** The row of a tag in full. */
  card(tag) {
    const row = this.review.row[tag];
    const content = this.content(row);
    const [reason, replacement, probability] = this.review.advice[tag] ?? [];
    return block(
      "card",
      element("h3", {}, `Row ${this.review.ids[row]}`),
      content && cardPicture(content),
      content
        ? rowContent(content, this.search.value.trim())
        : note("This page has no room for the row's content."),
      this.chipsOf(row, tag),
      replacement && note(`Likeliest other class: ${replacement} (${percent(probability)})`),
      this.unjudged.has(tag) &&
        note("Not judged: the label is too rare to learn or on every row, or the row has no features."),
      reason && note(`Why in doubt: ${reason}`),
    );
  }

  chipsOf(row, shown) {
    const tags = this.review.tagsOfRow[row].filter(
      (tag) => tag < this.review.given || this.review.probability[tag] >= 0.2 || tag === shown,
    );
    const kind = (tag) => `${this.kind(tag)} ${tag === shown ? "shown" : ""}`;
    return chips(tags.map((tag) => ({ label: this.verdicts.names(tag)[1], kind: kind(tag) })));
  }

  kind(tag) {
    if (this.verdicts.current(tag)) return this.verdicts.current(tag);
    if (tag >= this.review.given) return "absent";
    if (this.unjudged.has(tag)) return "unjudged";
    return this.review.probability[tag] < this.cut ? "suspect" : "";
  }

  showProgress() {
    const { verdicts } = this;
    const used = d3.sum(this.review.verdict, (given, tag) => given && verdicts.current(tag) === given);
    const [marked, waiting] = ["marked", "downloaded"].map((s) => verdicts.tagsThatAre(s).length);
    const risk = verdicts.isStored ? "" : "; this browser forgets them when the page closes";
    this.progress.textContent = [
      `${counted(used, "verdict")} used`,
      waiting > 0 && `${counted(waiting, "change")} downloaded for the next run`,
      marked > 0 && `${counted(marked, "change")} not downloaded${risk}`,
    ]
      .filter(Boolean)
      .join(", ");
    this.progress.classList.toggle("unsaved", marked > 0);
  }
}
