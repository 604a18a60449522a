// The verdicts on the review table's tags: those given to the run, and the reader's marks since.

/** As Latens's CSV writer: an apostrophe before text that a spreadsheet would run as a formula. */
function csvCell(text) {
  const start = text.replace(/^[' ]+/, "");
  const isFormula = /^[=+\-@\t\r]/.test(start) && !/^[-+][\d.,]*([eE][-+]?\d+)?%?$/.test(start);
  const cell = isFormula ? `'${text}` : text;
  return /[",;\0-\x1f]|^\s|\s$/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

/** Whether two fingerprints are of one row: the same values, or most of them and the same tags. */
function isSameRow(one, other) {
  const [a, b] = [one, other].map((print) => {
    const [, check, values, tags] = print.match(/^([^-]*)(?:-v(\w*)t(\w*))?$/) ?? [];
    const hashes = (text) => text?.match(/.{4}/g) ?? [];
    return { check, values: hashes(values), tags: tags == null ? null : hashes(tags).sort().join() };
  });
  // A row without room for its content has only the checksum.
  if (a.tags == null || b.tags == null) return a.check === b.check;
  if (a.check === b.check) return a.values.length > 0 || a.tags === b.tags;
  const shared = a.values.filter((value) => b.values.includes(value)).length;
  return a.tags === b.tags && 2 * shared > Math.min(a.values.length, b.values.length);
}

const MARKS = "latens-mark:";

/**
 * A mark is `{verdict, over, sent, unsaved, row}`: what the reader says, what the run had then, the
 * verdicts on the tag that have been downloaded, whether this one has yet to be, and the row's
 * fingerprint. Each is stored under a key of its own, which all tabs share.
 */
class Verdicts {
  constructor(review, labels, onOtherTab) {
    Object.assign(this, { review, labels, marks: new Map(), keys: new Map(), isStored: true });
    this.restore();
    addEventListener("storage", () => {
      this.restore();
      onOtherTab();
    });
    addEventListener("beforeunload", (event) => {
      if (this.tagsThatAre("marked").length > 0) event.preventDefault();
    });
  }

  /** A tag's row id and label name. */
  names(tag) {
    return [this.review.ids[this.review.row[tag]], this.labels[this.review.label[tag]].name];
  }

  /** "yes", "no" or "". */
  current(tag) {
    return this.marks.get(tag)?.verdict ?? this.review.verdict[tag];
  }

  /** "marked" here only, "downloaded" for the next run, "used" by this run, or "". */
  state(tag) {
    if (this.marks.get(tag)?.unsaved) return "marked";
    if (this.current(tag) !== this.review.verdict[tag]) return "downloaded";
    return this.current(tag) && "used";
  }

  tagsThatAre(state) {
    return [...this.marks.keys()].filter((tag) => this.state(tag) === state);
  }

  mark(tag, verdict) {
    if (this.current(tag) === verdict) return;
    const over = this.review.verdict[tag];
    const sent = this.marks.get(tag)?.sent ?? [];
    const row = this.review.checks[this.review.row[tag]];
    const isAsGiven = verdict === over && sent.length === 0;
    this.store(tag, isAsGiven ? null : { verdict, over, sent, unsaved: true, row });
  }

  /** Every verdict and withdrawal: the file for `--verified`. */
  download() {
    this.restore();
    const lines = [["id", "label", "verdict", "used", "row_check"]];
    this.review.verdict.forEach((given, tag) => {
      const used = this.marks.has(tag) ? "no" : "yes";
      const check = this.review.checks[this.review.row[tag]];
      if (given || this.marks.has(tag))
        lines.push([...this.names(tag), this.current(tag) || "withdrawn", used, check]);
    });
    lines.push(...this.review.unused.map((line) => [...line, "yes", ""]));
    const text = lines.map((line) => `${line.map(csvCell).join(",")}\n`);
    download("verified.csv", new Blob(text, { type: "text/csv" }));
    for (const [tag, mark] of this.marks) {
      this.store(tag, { ...mark, sent: [...new Set([...mark.sent, mark.verdict])], unsaved: false });
    }
  }

  store(tag, mark) {
    const [check] = this.review.checks[this.review.row[tag]].split("-");
    const name = this.keys.get(tag) ?? MARKS + JSON.stringify([...this.names(tag), check]);
    this.keys.set(tag, name);
    if (mark) this.marks.set(tag, mark);
    else this.marks.delete(tag);
    this.isStored &&= tryStorage(() =>
      mark ? localStorage.setItem(name, JSON.stringify(mark)) : localStorage.removeItem(name),
    );
  }

  /** Takes up the stored marks on this page's rows. Where storing has failed, the page's stand. */
  restore() {
    if (!this.isStored) return;
    this.isStored = tryStorage(() => {
      const formatOne = `latens:${this.review.key}:`;
      this.marks.clear();
      for (const name of Object.keys(localStorage)) {
        const prefix = [MARKS, formatOne].find((start) => name.startsWith(start));
        if (!prefix) continue;
        const [row, label] = this.find(...JSON.parse(name.slice(prefix.length)));
        if (row == null || label == null) continue;
        const check = this.review.checks[row];
        const mark = { sent: [], row: check, ...JSON.parse(localStorage.getItem(name)) };
        if (!isSameRow(mark.row, check)) continue;
        const tag = this.tagAt(row, label);
        this.keys.set(tag, name);
        if (this.isOvertaken(mark, this.review.verdict[tag])) localStorage.removeItem(name);
        else this.marks.set(tag, mark);
      }
    });
  }

  /** A downloaded mark has served once a run has it, or has a verdict from somewhere else. */
  isOvertaken({ verdict, over, sent, unsaved }, given) {
    return !unsaved && given !== over && (given === verdict || !sent.includes(given));
  }

  /** The positions of a row and a label, where the page has them. */
  find(id, label) {
    this.rowOfId ??= new Map(this.review.ids.map((name, row) => [name, row]));
    this.labelOfName ??= new Map(this.labels.map(({ name }, position) => [name, position]));
    return [this.rowOfId.get(id), this.labelOfName.get(label)];
  }

  /** A marked tag that this run finds too improbable to list joins the missing ones. */
  tagAt(row, label) {
    const { review } = this;
    const listed = review.tagsOfRow[row].find((tag) => review.label[tag] === label);
    if (listed != null) return listed;
    review.tagsOfRow[row].push(review.row.length);
    review.label.push(label);
    review.probability.push(null);
    review.verdict.push("");
    return review.row.push(row) - 1;
  }
}
