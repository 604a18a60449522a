// One row: what it holds, and below that the reader's answers. Each scrolls by itself.

/** The parts of a row, from the top. Each takes the row's content and the search, and gives a node. */
const ROW_PARTS = [rowPicture, rowSound, rowContent];

const NONE_KEY = report.oneClass ? "N" : "0";

class RowCard {
  constructor(row, query, draft, { onchange, onwithdraw }) {
    this.row = row;
    this.answers = new (report.oneClass ? ClassAnswers : TagAnswers)(row, draft, {
      onchange: () => {
        this.showState();
        this.focus();
        onchange();
      },
      onwithdraw: (label) => onwithdraw([label]),
    });
    this.withdrawAll = () => this.hasVerdicts() && onwithdraw(Object.keys(row.verdicts), true);
    this.picker = new LabelPicker(
      report.oneClass ? "Find a class" : "Add a label",
      () => [...new Set([...row.likely, ...report.labels])],
      (label) => this.answers.set(label, true),
      () => this.focus(),
    );
    this.state = element("span");
    this.body = block("row-body", ROW_PARTS.map((part) => part(row.content, query)));
    const withdraw = button("Withdraw the row", this.withdrawAll, { id: "withdraw", className: "link" });
    this.node = element(
      "article",
      { tabIndex: -1 },
      element("header", {}, element("h2", {}, `Row ${row.id}`), this.state, this.hasVerdicts() && withdraw),
      this.body,
      this.answers.node,
      block("tools", this.picker.node, this.shortcuts()),
    );
    this.answers.draw();
    this.showState();
  }

  hasVerdicts() {
    return this.row.checked !== "tags" || this.answers.said.size > 0;
  }

  showState() {
    const { row, answers } = this;
    const badge = (text, className) => text && element("small", { className }, text);
    const isBare = !row.tags.some((tag) => tag.given);
    const badges = [
      badge(isBare && (report.oneClass ? "unlabelled" : "no tags given"), "plain"),
      badge({ row: "checked", audit: "audited" }[row.checked], "done"),
      badge(report.oneClass && answers.ticked.size === 0 && "none of the classes", "plain"),
      badge(answers.draft() && "not saved", "unsaved"),
    ];
    this.state.replaceChildren(...badges.filter(Boolean));
  }

  shortcuts() {
    const shortcut = (text, name) =>
      button([text, element("kbd", { className: "keys" }, name)], this.keys()[name.toLowerCase()]);
    return [shortcut("None", NONE_KEY), shortcut(report.oneClass ? "Likeliest" : "Likely ones", "M")];
  }

  /** What each key does to the row. */
  keys() {
    const { answers } = this;
    return {
      ...answers.keys(),
      [NONE_KEY.toLowerCase()]: () => answers.tick([]),
      m: () => answers.followModel(),
      a: () => this.picker.input.focus(),
      w: () => answers.withdrawMarked(),
      x: this.withdrawAll,
      ...(report.hasSounds && { p: () => this.playOrPause() }),
    };
  }

  playOrPause() {
    const audio = this.body.querySelector("audio");
    // Leaving the row interrupts a sound that is starting.
    if (audio?.paused) audio.play().catch(() => {});
    else audio?.pause();
  }

  /** Turns a page of a long row; false if it fits. */
  scroll(pages) {
    this.body.scrollBy(0, 0.85 * pages * this.body.clientHeight);
    return this.body.scrollHeight > this.body.clientHeight;
  }

  /** Once it is in the page: the first match of a search, and the marked line. */
  reveal() {
    this.body.querySelector("mark")?.scrollIntoView({ block: "nearest" });
    this.answers.draw();
  }

  focus() {
    this.node.focus({ preventScroll: true });
  }
}

function similarRows(rows) {
  const items = rows.map(({ id, content, tags, checked }) =>
    element(
      "li",
      {},
      report.hasPictures && pictureBox("thumbnail", content.row),
      block("line", element("small", {}, checked ? `${id} · checked` : id), " ", rowLine(content)),
      chips(tags.map((label) => ({ label, kind: checked ? "yes" : "" }))),
    ),
  );
  return rows.length
    ? block("similar", element("h3", {}, "Similar rows"), element("ul", { className: report.hasPictures ? "pictures" : "" }, items))
    : "";
}
