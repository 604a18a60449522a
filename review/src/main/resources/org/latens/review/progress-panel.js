// What the verdicts so far have shown, and whether to go on.

const SHORTCUTS = [
  [["1", "9"], "turn a tag on or off", "–"],
  [["↑", "↓"], "move among the tags"],
  [["Y", "N"], "keep or drop, and move on"],
  [["0"], "turn all off"],
  [["M"], "keep only the likely ones"],
  [["A"], "add any label"],
  [["Enter"], "save the row"],
  [["S"], "skip it"],
  [["U"], "undo"],
  [["Q"], "next queue"],
  [["L"], "choose a label"],
  [["/"], "search"],
  [["R"], "retrain and write the files"],
];

class ProgressPanel {
  constructor(retrain) {
    this.figures = block("figures");
    this.button = button("Retrain and write the files", retrain, { id: "retrain" });
    this.files = element("p", { className: "note", id: "files", role: "status" });
    const shortcuts = SHORTCUTS.flatMap(([[first, second], meaning, between = " "]) => [
      element("dt", {}, key(first), second && between, second && key(second)),
      element("dd", {}, meaning),
    ]);
    this.node = element(
      "aside",
      {},
      this.figures,
      this.button,
      this.files,
      element("dl", { className: "keys" }, shortcuts),
    );
  }

  show(status) {
    const text = JSON.stringify(status);
    if (text === this.shown) return;
    this.shown = text;
    const { checked, audited, dropped, added, quality, errorsLeft, advice, training } = status;
    const [fewest, most] = (errorsLeft ?? []).map((errors) => count(+errors.toPrecision(2)));
    const left = errorsLeft && [
      element("strong", {}, fewest === most ? `About ${most}` : `${fewest} to ${most}`),
      " false or missing tags are likely to be left.",
    ];
    this.node.ariaBusy = status.judging;
    this.figures.replaceChildren(
      element("h3", {}, "Quality", status.judging && element("small", {}, "updating…")),
      qualityGauges(quality),
      element(
        "p",
        { id: "tally" },
        element("strong", {}, `${counted(checked, "row")} checked`),
        `, ${count(audited)} in the audit. ${counted(dropped, "tag")} dropped, ${count(added)} added.`,
      ),
      element("p", { id: "left" }, left),
      element("p", { id: "advice" }, advice),
    );
    this.button.disabled = training !== "";
    this.button.classList.toggle("primary", status.unwritten > 0);
    this.files.textContent =
      training !== ""
        ? `${training}… You can go on checking.`
        : status.unwritten > 0
          ? `Saved in the journal. The tables and model in ${report.folder} lack your work on ${counted(status.unwritten, "row")}.`
          : `The files in ${report.folder} are up to date.`;
  }
}
