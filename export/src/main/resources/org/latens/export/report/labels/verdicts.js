// The verdicts on the review table's tags: those given to the run, and the reader's marks since.

/** As Latens's CSV writer: an apostrophe before text that a spreadsheet would run as a formula. */
function csvCell(text) {
  const start = text.replace(/^[' ]+/, "");
  const isFormula = /^[=+\-@\t\r]/.test(start) && !/^[-+][\d.,]*([eE][-+]?\d+)?%?$/.test(start);
  const cell = isFormula ? `'${text}` : text;
  return /[",;\0-\x1f]|^\s|\s$/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

/** Each mark is stored in the browser under its own key, so two tabs do not erase each other's. */
class Verdicts {
  constructor(review, labels) {
    Object.assign(this, { review, labels, current: [...review.verdict], unsaved: new Set() });
    this.prefix = `latens:${review.key}:`;
    this.isStored = true;
    this.withStorage((storage) => this.restore(storage));
    addEventListener("beforeunload", (event) => {
      if (this.unsaved.size > 0) event.preventDefault();
    });
  }

  /** A tag's row id and label name. */
  names(tag) {
    return [this.review.ids[this.review.row[tag]], this.labels[this.review.label[tag]].name];
  }

  /** Sets "yes", "no" or "". */
  mark(tag, verdict) {
    if (this.current[tag] === verdict) return;
    this.current[tag] = verdict;
    this.unsaved.add(tag);
    this.store(tag);
  }

  /** Every verdict: the file for `--verified`. */
  download() {
    const lines = [["id", "label", "verdict"]];
    this.current.forEach((verdict, tag) => verdict && lines.push([...this.names(tag), verdict]));
    const text = lines.concat(this.review.unused).map((line) => `${line.map(csvCell).join(",")}\n`);
    download("verified.csv", new Blob(text, { type: "text/csv" }));
    const saved = this.unsaved;
    this.unsaved = new Set();
    saved.forEach((tag) => this.store(tag));
  }

  keyOf(tag) {
    return this.prefix + JSON.stringify(this.names(tag));
  }

  store(tag) {
    const mark = {
      verdict: this.current[tag],
      over: this.review.verdict[tag],
      unsaved: this.unsaved.has(tag),
    };
    this.withStorage((storage) => storage.setItem(this.keyOf(tag), JSON.stringify(mark)));
  }

  /** A mark stands until a run is given another verdict than the one that it was made over. */
  restore(storage) {
    const keys = new Set(Object.keys(storage).filter((key) => key.startsWith(this.prefix)));
    if (keys.size === 0) return;
    this.review.verdict.forEach((given, tag) => {
      if (!keys.has(this.keyOf(tag))) return;
      const { verdict, over, unsaved } = JSON.parse(storage.getItem(this.keyOf(tag)));
      if (over !== given) return;
      this.current[tag] = verdict;
      if (unsaved) this.unsaved.add(tag);
    });
  }

  /** Storage can be switched off or full; the page then says that marks last only while it is open. */
  withStorage(action) {
    try {
      action(localStorage);
    } catch {
      this.isStored = false;
    }
  }
}
