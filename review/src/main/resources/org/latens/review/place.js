// What one tab remembers, also across a reload. Skips and the last view are the server's to keep.

const MOST_REMEMBERED = 2000;

class Place {
  constructor() {
    this.memory = tabMemory(`latens-review:${location.pathname}`);
    this.view = { queue: "", label: "", query: "" };
    /** The rows that a search, or the checked queue, has shown. */
    this.passed = [];
    /** What takes back each step. */
    this.undo = [];
    /** By row: ticks that are not saved, with the revision and the view that they were made in. */
    this.drafts = {};
    /** By row and label: what was marked in a grid, and is not saved. */
    this.marks = {};
    /** By row: why its last change was not saved. */
    this.failures = {};
    Object.assign(this, this.memory.read());
  }

  /** Whether the view is one to leaf through, and not one to work off. */
  isBrowsing() {
    return this.view.query !== "" || this.view.queue === "checked" || this.view.queue === "grid";
  }

  draftOf({ row, revision }) {
    if (this.drafts[row]?.revision !== revision) delete this.drafts[row];
    return this.drafts[row]?.ticked;
  }

  setDraft({ row, revision }, ticked) {
    if (ticked) this.drafts[row] = { revision, ticked, view: this.view };
    else delete this.drafts[row];
  }

  /** The row that was left half done in this view, if any. */
  unfinishedRow() {
    const isHere = ({ view }) => Object.keys(this.view).every((part) => view?.[part] === this.view[part]);
    const row = Object.keys(this.drafts).find((row) => isHere(this.drafts[row]));
    return row && Number(row);
  }

  store() {
    this.passed = this.passed.slice(-MOST_REMEMBERED);
    this.undo = this.undo.slice(-MOST_REMEMBERED);
    this.memory.write({ ...this, memory: undefined });
  }
}
