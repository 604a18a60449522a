// The review table's keys.

const keysHint = () =>
  element(
    "span",
    { className: "keys" },
    [key("Y"), " true, ", key("N"), " false, ", key("U"), " clear, "],
    [key("↓"), " ", key("↑"), " move."],
  );

function isInSight(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

function actionOf(event, table) {
  const last = table.tags.length - 1;
  const by = (steps) => () => table.moveTo(Math.min(last, table.cursor + steps));
  // A key that is held down must not pass verdicts on tags that nobody has looked at.
  const mark = (verdict) => () =>
    event.repeat || table.cursor > last || table.mark(table.cursor, verdict, 1);
  return {
    y: mark("yes"),
    n: mark("no"),
    u: () => table.clear(),
    delete: () => table.clear(),
    j: by(1),
    arrowdown: by(1),
    k: by(-1),
    arrowup: by(-1),
    pagedown: by(PAGE_SIZE),
    pageup: by(-PAGE_SIZE),
    home: by(-Infinity),
    end: by(Infinity),
  }[event.key.toLowerCase()];
}

/** All keys work while the table has the focus, and the letters whenever its line is in sight. */
function listenToKeys(table) {
  const current = () => table.sheet.querySelector("[aria-current]");
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || table.tags.length === 0) return;
    const isLetter = event.key?.length === 1 && !event.target.closest("input, select");
    const isOurs = table.sheet.contains(event.target) || (isLetter && isInSight(current()));
    const action = isOurs && actionOf(event, table);
    if (!action) return;
    event.preventDefault();
    action();
    table.sheet.focus({ preventScroll: true });
    current().scrollIntoView({ block: "nearest" });
  });

  // Whoever reloads while at the table goes on there. The figures above it settle a frame later.
  const memory = tabMemory("latens-at-table");
  addEventListener("pagehide", () => memory.write(isInSight(table.sheet) && scrollY > 0));
  if (memory.read() && performance.getEntriesByType("navigation")[0]?.type === "reload") {
    table.sheet.focus({ preventScroll: true });
    addEventListener("load", () =>
      requestAnimationFrame(() => current()?.scrollIntoView({ block: "nearest" })),
    );
  }
}
