// A row and its tags, as the report and the review app both show them.

const shortNumber = (value) =>
  value == null ? "missing" : Number.isInteger(value) ? String(value) : String(+value.toPrecision(7));

const valueText = (value) => (typeof value === "string" ? value : shortNumber(value));

/** A row's content on one line. */
const rowLine = ({ texts, values }) =>
  texts.length
    ? texts.map(([, text]) => text).join(" | ")
    : values.map(([name, value]) => `${name} ${valueText(value)}`).join(" · ");

/** Text with its line breaks, and with what `query` finds in it marked. */
function highlighted(text, query) {
  const pattern = query && new RegExp(`(${query.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")})`, "i");
  return text.split(/\r\n?|\n/).flatMap((line, number) => [
    number > 0 && element("br"),
    ...(pattern ? line.split(pattern) : [line]).map((part, k) =>
      k % 2 ? element("mark", {}, part) : part,
    ),
  ]);
}

/** A row's texts in full, and its values. */
function rowContent({ texts, values, omitted }, query = "") {
  const prose = texts.map(([name, text]) =>
    block(
      "prose",
      texts.length > 1 && element("small", {}, name),
      element("p", { dir: "auto" }, highlighted(text, query)),
    ),
  );
  const pairs = values.map(([name, value]) =>
    block(
      "",
      element("dt", {}, name),
      element("dd", { dir: "auto" }, highlighted(valueText(value), query)),
    ),
  );
  return block(
    "content",
    prose,
    pairs.length > 0 && element("dl", {}, pairs),
    omitted > 0 && note(`${counted(omitted, "more value")} not shown.`),
  );
}

/** Tags as small boxes. Each is `{label, kind}`, where the kind is a class of row.css. */
const chips = (tags) =>
  block(
    "chips",
    tags.length === 0 && element("span", { className: "none" }, "no tags"),
    tags.map(({ label, kind = "" }) => element("span", { className: `chip ${kind}` }, label)),
  );

const chance = (probability) =>
  probability > 0 && probability < 0.01
    ? "<1%"
    : probability < 1 && probability > 0.99
      ? ">99%"
      : percent(probability);

const key = (name) => element("kbd", {}, name);

/** The browser's storage can be switched off or full; this says whether `action` went through. */
function tryStorage(action) {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

/** What a tab remembers across a reload. */
function tabMemory(name) {
  return {
    read() {
      let value = null;
      tryStorage(() => (value = JSON.parse(sessionStorage.getItem(name))));
      return value;
    },
    write: (value) => tryStorage(() => sessionStorage.setItem(name, JSON.stringify(value))),
  };
}
