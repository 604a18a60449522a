// The table in which tags are marked. Only one page of it is ever in the document.

const PAGE_SIZE = 15;

class ReviewTable {
  constructor(parent, { review, labels, cut }) {
    Object.assign(this, { review, labels, cut, verdicts: new Verdicts(review, labels) });
    this.all = d3.range(review.row.length);
    this.tagsOfRow = review.ids.map(() => []);
    for (const tag of this.all) this.tagsOfRow[review.row[tag]].push(tag);
    this.sheet = element("div", {
      className: "review",
      tabIndex: 0,
      role: "group",
      ariaLabel: "Tags to review",
    });
    this.sheet.onkeydown = (event) => this.press(event);
    this.position = element("span", { className: "position", role: "status" });
    this.progress = element("span", { className: "progress" });
    parent.append(
      this.filters(),
      this.sheet,
      block(
        "controls",
        button("Previous", () => this.moveTo(this.pageStart() - PAGE_SIZE)),
        button("Next", () => this.moveTo(this.pageStart() + PAGE_SIZE)),
        this.position,
        button("Download verified.csv", () => this.download(), { className: "primary" }),
        this.progress,
      ),
    );
    this.filter();
  }

  filters() {
    const { review, labels, verdicts } = this;
    const views = [
      ["Least probable first", () => this.all],
      ["Without a verdict", () => this.all.filter((tag) => !verdicts.current[tag])],
      ["With a verdict", () => this.all.filter((tag) => verdicts.current[tag])],
    ];
    if (review.suggested.length) {
      views.splice(1, 0, [
        "Suggested rows",
        () => review.suggested.flatMap((row) => this.tagsOfRow[row]),
      ]);
    }
    this.views = views.map(([, tags]) => tags);
    const refilter = () => this.filter();
    this.view = choice(
      "Tags to show",
      views.map(([name]) => name),
      refilter,
    );
    this.label = choice(
      "Label",
      ["All labels", ...labels.map(({ name }) => fitted(name, 220))],
      refilter,
    );
    const hint = review.texts ? "Find an id or text" : "Find an id";
    this.search = element("input", {
      type: "search",
      placeholder: hint,
      ariaLabel: hint,
      oninput: refilter,
    });
    return block("controls", this.view, this.label, this.search);
  }

  /** Shows one view, for one label (-1 for all), and takes the keyboard. */
  open(view, label) {
    this.view.selectedIndex = view;
    this.label.selectedIndex = label + 1;
    this.search.value = "";
    this.filter();
    this.sheet.parentNode.scrollIntoView();
    this.sheet.focus({ preventScroll: true });
  }

  filter() {
    const { ids, texts, row, label } = this.review;
    const wanted = this.label.selectedIndex - 1;
    const query = this.search.value.trim().toLowerCase();
    const found =
      query && ids.map((id, k) => `${id}\n${texts ? texts[k] : ""}`.toLowerCase().includes(query));
    this.tags = this.views[this.view.selectedIndex]().filter(
      (tag) => (wanted < 0 || label[tag] === wanted) && (!query || found[row[tag]]),
    );
    this.moveTo(0);
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const by = (steps) => () => this.moveTo(this.cursor + steps);
    // A key that is held down must not pass verdicts on tags that nobody has looked at.
    const mark = (verdict, steps) => () => event.repeat || this.mark(this.cursor, verdict, steps);
    const action = {
      y: mark("yes", 1),
      n: mark("no", 1),
      u: mark("", 0),
      delete: mark("", 0),
      j: by(1),
      arrowdown: by(1),
      k: by(-1),
      arrowup: by(-1),
      pagedown: by(PAGE_SIZE),
      pageup: by(-PAGE_SIZE),
      home: by(-Infinity),
      end: by(Infinity),
    }[event.key.toLowerCase()];
    if (!action || this.tags.length === 0) return;
    event.preventDefault();
    action();
    this.sheet.querySelector("[aria-current]").scrollIntoView({ block: "nearest" });
  }

  mark(line, verdict, steps) {
    this.verdicts.mark(this.tags[line], verdict);
    this.moveTo(line + steps);
  }

  download() {
    this.verdicts.download();
    this.showProgress();
  }

  pageStart() {
    return this.cursor - (this.cursor % PAGE_SIZE);
  }

  moveTo(line) {
    this.cursor = Math.max(0, Math.min(this.tags.length - 1, line));
    const start = this.pageStart();
    const end = Math.min(this.tags.length, start + PAGE_SIZE);
    const header = [
      "Row",
      "Label",
      "Probability",
      "Verdict",
      this.review.texts ? "Text" : "The row's other tags",
    ].map((text, column) => element("th", { className: column === 2 ? "number" : "" }, text));
    this.sheet.replaceChildren(
      element(
        "table",
        {},
        element("thead", {}, element("tr", {}, header)),
        element(
          "tbody",
          {},
          d3.range(start, end).map((line) => this.line(line)),
        ),
      ),
    );
    this.position.textContent = end
      ? `${count(start + 1)}–${count(end)} of ${count(this.tags.length)}`
      : "No such tags";
    this.showProgress();
  }

  line(line) {
    const tag = this.tags[line];
    const [id, label] = this.verdicts.names(tag);
    const probability = this.review.probability[tag];
    const current = this.verdicts.current[tag];
    const buttons = ["yes", "no"].map((verdict) =>
      button(verdict, () => this.mark(line, current === verdict ? "" : verdict, 0), {
        className: verdict,
        ariaPressed: current === verdict,
        tabIndex: -1,
      }),
    );
    const onclick = () => {
      if (this.cursor !== line) this.moveTo(line);
      this.sheet.focus({ preventScroll: true });
    };
    return element(
      "tr",
      { ariaCurrent: line === this.cursor ? "true" : null, onclick },
      element("td", {}, id),
      element("td", {}, label),
      element(
        "td",
        { className: probability < this.cut ? "number doubtful" : "number" },
        probability < 0.001 ? "<0.001" : threePlaces(probability),
      ),
      element("td", { className: "verdict" }, buttons),
      element("td", { className: "context" }, this.context(tag)),
    );
  }

  /** What helps to judge a tag: the row's text, or else its other tags. */
  context(tag) {
    const { texts, row } = this.review;
    if (texts) return texts[row[tag]];
    return this.labelList(this.tagsOfRow[row[tag]].filter((other) => other !== tag));
  }

  /** The labels of the likeliest few of these tags. */
  labelList(tags) {
    const names = tags
      .slice(-8)
      .reverse()
      .map((tag) => this.verdicts.names(tag)[1]);
    return names.join(", ") + (tags.length > names.length ? ", …" : "");
  }

  showProgress() {
    const { current, unsaved, isStored } = this.verdicts;
    const total = current.reduce((sum, verdict) => (verdict ? sum + 1 : sum), 0);
    const risk = isStored ? "" : "; this browser forgets them when the page closes";
    const pending = unsaved.size
      ? `, ${counted(unsaved.size, "change")} not downloaded${risk}`
      : "";
    this.progress.textContent = counted(total, "verdict") + pending;
    this.progress.classList.toggle("unsaved", unsaved.size > 0);
  }
}
