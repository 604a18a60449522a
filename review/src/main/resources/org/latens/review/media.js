// A row's picture and sound. They are fetched, so that a refusal can say what is wrong with the file.

/** An address for one of a row's files. A failure's message follows "The picture". */
async function fileOf(kind, row, signal) {
  const response = await fetch(`${kind}/${row}`, { signal }).catch(() => null);
  if (!response) throw new Refusal("did not come from the app", LOST);
  if (!response.ok) throw new Refusal((await response.json().catch(() => ({}))).message ?? "was refused", response.status);
  return URL.createObjectURL(await response.blob());
}

/** Ends the requests for what is no longer on screen. */
const onScreen = {
  requests: new AbortController(),
  renew() {
    this.requests.abort();
    this.requests = new AbortController();
  },
};

/** A box that shows a row's "picture" or "thumbnail". Its `shown` resolves to whether it does. */
function pictureBox(kind, row) {
  const box = block(`frame ${kind}`);
  const show = async () => {
    const image = element("img", { src: await fileOf(kind, row, onScreen.requests.signal), alt: "The row's picture" });
    try {
      await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
    } catch {
      throw new Error("cannot be shown by this browser");
    } finally {
      URL.revokeObjectURL(image.src);
    }
    box.append(image);
    return true;
  };
  box.shown = show().catch((failure) => {
    box.append(element("small", {}, `The picture ${failure.message}.`));
    return false;
  });
  return box;
}

const rowPicture = ({ row }) => report.hasPictures && pictureBox("picture", row);

function rowSound({ row }) {
  if (!report.hasSounds) return null;
  const box = block("sound");
  const { signal } = onScreen.requests;
  const fail = (reason) => box.replaceChildren(note(`The sound ${reason}.`));
  fileOf("sound", row, signal).then(
    (src) => {
      signal.addEventListener("abort", () => URL.revokeObjectURL(src));
      box.append(element("audio", { src, controls: true, onerror: () => fail("cannot be played by this browser") }));
    },
    (failure) => fail(failure.message),
  );
  return box;
}
