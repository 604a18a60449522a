// The pictures that the page has room for, by the row's position in the data.

/** A small picture beside a line; nothing if the page has none for the row. */
function thumbnail(row) {
  const src = report.thumbnails?.[row];
  return Boolean(src) && element("img", { src, alt: "", className: "thumbnail" });
}

/** A row's content on one line, after its picture. */
const picturedLine = (content) =>
  report.thumbnails
    ? block("pictured", thumbnail(content.row), block("line", rowLine(content)))
    : block("line", rowLine(content));

/** The picture above a row's content, or why there is none. */
function cardPicture({ row }) {
  if (!report.thumbnails) return null;
  const src = report.thumbnails[row];
  if (src) return element("img", { src, alt: "The row's picture", className: "picture" });
  return note(src === "" ? "The picture is missing or damaged." : "This page has no room for the picture. The review app shows it.");
}
