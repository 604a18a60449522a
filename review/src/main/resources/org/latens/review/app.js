// The review: one row at a time from a queue, saved before the next is shown.

const QUEUES = [
  ["audit", "Audit", "Rows in random order. Checking them measures the quality of all the tags."],
  ["doubtful", "Doubtful", "The rows most likely to have false or missing tags."],
  ["checked", "Checked", "The rows that have verdicts, the latest first."],
];
const POLL_MILLISECONDS = 1000;
const MOST_REMEMBERED = 2000;

class App {
  constructor() {
    this.memory = tabMemory(`latens-review:${location.pathname}`);
    // `passed` holds the rows that this view has shown; `undo`, what takes back each step.
    this.place = this.memory.read() ?? {
      view: { queue: "", label: "", query: "" },
      passed: [],
      undo: [],
    };
    this.work = Promise.resolve();
    this.waiting = 0;
    this.panel = new ProgressPanel(() => this.retrain());
    this.alert = element("p", { id: "alert", role: "alert", hidden: true });
    this.saved = element("span", { id: "saved", role: "status" });
    this.purpose = element("p", { className: "note", id: "purpose" });
    this.stage = block("stage");
    this.similar = block("");
    const desk = block("desk", this.purpose, this.stage, this.actions(), this.similar);
    document.title = page.querySelector("h1").textContent = printable(`Review: ${report.folder}`);
    page.append(this.controls(), this.alert, block("layout", desk, this.panel.node));
    addEventListener("keydown", (event) => this.press(event));
    this.act(() => this.next(this.place.row, this.place.draft));
    this.poll();
  }

  controls() {
    this.tabs = QUEUES.map(([queue, name]) => button(name, () => this.look({ queue }), { id: queue }));
    const names = ["All labels", ...report.labels.map((name) => fitted(name, 220))];
    this.label = choice("Label", names, (k) => this.look({ label: report.labels[k - 1] ?? "" }));
    this.search = element("input", {
      type: "search",
      placeholder: "Search the rows",
      ariaLabel: "Search the rows",
      value: this.place.view.query,
      oninput: () => this.look({ query: this.search.value.trim() }),
    });
    const queues = element("div", { className: "queues", role: "group", ariaLabel: "Queue" }, this.tabs);
    return block("controls", queues, this.label, this.search);
  }

  actions() {
    const action = (id, text, shortcut, className = "") =>
      button([text, element("kbd", { className: "keys" }, shortcut)], () => this[id](), { id, className });
    this.buttons = [action("save", "Save and next", "Enter", "primary"), action("skip", "Skip", "S")];
    this.undoButton = action("undo", "Undo", "U");
    return block("actions", this.buttons, this.undoButton, this.saved);
  }

  press(event) {
    const { form } = this;
    const name = event.key.toLowerCase();
    if (event.target.matches("input, select")) {
      if (name === "enter" || name === "escape") {
        event.preventDefault();
        event.target.blur();
        form?.focus();
      }
      return;
    }
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches("button") && (name === "enter" || name === " ")) return;
    const queue = QUEUES.findIndex(([queue]) => queue === this.place.view.queue);
    const action = /^[1-9]$/.test(name)
      ? () => form?.toggle(name - 1)
      : {
          arrowdown: () => form?.move(1),
          arrowup: () => form?.move(-1),
          " ": () => form?.toggle(form.cursor),
          y: () => form?.set(form.cursor, true, 1),
          n: () => form?.set(form.cursor, false, 1),
          0: () => form?.setAll(() => false),
          m: () => form?.followModel(),
          a: () => form?.picker.input.focus(),
          enter: () => this.save(),
          s: () => this.skip(),
          u: () => this.undo(),
          q: () => this.look({ queue: QUEUES[(queue + 1) % QUEUES.length][0] }),
          l: () => this.label.focus(),
          "/": () => this.search.select(),
          r: () => this.retrain(),
        }[name];
    if (!action) return;
    event.preventDefault();
    // A key that is held down, or pressed before its row has come, must judge nothing unseen.
    if (name.startsWith("arrow") || !(event.repeat || this.waiting > 0)) action();
  }

  /** Runs steps one after another, and shows why one failed. */
  act(step) {
    this.waiting++;
    page.ariaBusy = true;
    this.work = this.work.then(async () => {
      try {
        this.warn("");
        await step();
      } catch (failure) {
        if (!(failure instanceof Refusal)) reportError(failure);
        if (failure.body?.row) this.show(failure.body.row);
        this.warn(failure.message);
      }
      page.ariaBusy = --this.waiting > 0;
    });
  }

  warn(message) {
    this.alert.textContent = message;
    this.alert.hidden = !message;
  }

  /** Changes the queue or a filter. The audit takes no filter, which would spoil its sample. */
  look(change) {
    this.act(() => {
      const view = { ...this.place.view, ...change };
      if (change.queue === "audit") [view.label, view.query, this.search.value] = ["", "", ""];
      else if (view.queue === "audit") view.queue = "doubtful";
      Object.assign(this.place, { view, passed: [] });
      return this.next();
    });
  }

  /** Shows the given row, or else the view's next. */
  async next(row, draft) {
    const { view, passed } = this.place;
    this.arrive(await ask("next", { ...view, passed, row }), draft);
  }

  arrive({ queue: current, row, left, status }, draft) {
    const view = Object.assign(this.place.view, { queue: current });
    this.tabs.forEach((tab) => (tab.ariaPressed = tab.id === view.queue));
    this.label.selectedIndex = report.labels.indexOf(view.label) + 1;
    const purpose = view.query
      ? "The rows that the search finds."
      : QUEUES.find(([queue]) => queue === view.queue)[2];
    this.purpose.textContent = `${purpose} ${counted(left, "row")} in this list.`;
    this.panel.show(status);
    this.show(row || null, row.revision === this.place.revision ? draft : null);
  }

  show(row, draft) {
    const isTyping = document.activeElement.matches(".controls input, .controls select");
    this.form = row && new RowForm(row, this.place.view.query, draft, () => this.remember());
    this.stage.replaceChildren(row ? this.form.node : this.ending());
    this.showSimilar(this.form);
    this.buttons.forEach((control) => (control.disabled = !row));
    this.undoButton.disabled = this.place.undo.length === 0;
    if (!isTyping) this.form?.focus();
    const { top, bottom } = this.stage.getBoundingClientRect();
    const isCutOff = top < 0 || (bottom > innerHeight && this.saved.textContent !== "");
    if (isCutOff && !isTyping) this.stage.scrollIntoView();
    this.remember();
  }

  /** These come after the row, which need not wait for them. */
  async showSimilar(form) {
    this.similar.replaceChildren();
    const found = form && (await ask("similar", { row: form.row.row }).catch(() => null));
    if (found && form === this.form) this.similar.replaceChildren(similarRows(found.rows));
  }

  ending() {
    const { view, passed } = this.place;
    const again = button("Go through them again", () => this.look({ queue: view.queue }));
    return passed.length
      ? block("ending", element("p", {}, `End of the list. You passed ${counted(passed.length, "row")}.`), again)
      : block("ending", element("p", {}, "There are no rows to show here."));
  }

  remember() {
    const { form, place } = this;
    const draft = form?.isChanged() ? form.verdicts() : null;
    Object.assign(place, { row: form?.row.row, revision: form?.row.revision, draft });
    place.passed = place.passed.slice(-MOST_REMEMBERED);
    place.undo = place.undo.slice(-MOST_REMEMBERED);
    this.memory.write(place);
  }

  save() {
    if (!this.form || this.waiting > 0) return;
    const { row, id, revision, tags, checked } = this.form.row;
    const { view, passed, undo } = this.place;
    const verdicts = this.form.verdicts();
    const before = Object.fromEntries(
      Object.keys(verdicts).map((label) => [
        label,
        tags.find((tag) => tag.label === label)?.verdict || "withdrawn",
      ]),
    );
    const scope = view.queue === "audit" || checked === "audit" ? "audit" : "row";
    this.act(async () => {
      this.saved.textContent = "";
      const saved = await ask("save", { row, id, revision, verdicts, checked: scope });
      const back = { row, id, revision: saved.revision, verdicts: before, checked };
      undo.push({ view, row, back, draft: verdicts, over: revision });
      if (view.query || view.queue === "checked") passed.push(row);
      this.form.row.revision = saved.revision;
      this.saved.textContent = `Saved row ${printable(id)}`;
      await this.next();
    });
  }

  skip() {
    if (!this.form || this.waiting > 0) return;
    const { row, id } = this.form.row;
    this.place.passed.push(row);
    this.place.undo.push({ view: this.place.view, row });
    this.saved.textContent = `Skipped row ${printable(id)}`;
    this.act(() => this.next());
  }

  /** Takes back the last step, and shows its row with the answers that it had. */
  undo() {
    const { place } = this;
    const step = place.undo.at(-1);
    if (!step || this.waiting > 0) return;
    this.act(async () => {
      if (step.back) {
        const { revision } = await ask("save", step.back).catch((refusal) => {
          if (refusal.status === 409) place.undo.pop();
          throw refusal;
        });
        place.revision = revision;
        const earlier = place.undo.find(({ back }) => back?.row === step.row && back.revision === step.over);
        if (earlier) earlier.back.revision = revision;
      }
      place.undo.pop();
      place.view = step.view;
      place.passed = place.passed.filter((row) => row !== step.row);
      this.search.value = step.view.query;
      this.saved.textContent = step.back ? `Took back row ${printable(step.back.id)}` : "";
      await this.next(step.row, step.draft);
    });
  }

  retrain() {
    this.act(async () => this.panel.show(await ask("retrain")));
    this.form?.focus();
  }

  /** Keeps the figures fresh. The row on screen stays as it is. */
  async poll() {
    try {
      const status = await ask("status");
      if (this.waiting === 0) this.panel.show(status);
      if (this.alert.textContent === LOST) this.warn("");
      if (status.problem !== this.problem && status.problem) this.warn(status.problem);
      this.problem = status.problem;
    } catch (refusal) {
      this.warn(refusal.message);
    }
    setTimeout(() => this.poll(), POLL_MILLISECONDS);
  }
}

tellApart(report.labels);
new App();
