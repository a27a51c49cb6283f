// A study's book: its values and comments for the position on the board, and its file.

import { candidates } from "./analysis.js";
import { askDesk, keepBook, withStoredBook } from "./desk.js";
import { button, enable, html, onPress, part, refill, setText } from "./dom.js";
import { turnName } from "./names.js";
import { tell } from "./notice.js";
import { rows } from "./preferences.js";
import { act, actOnPress } from "./queue.js";
import { download } from "./saving.js";
import { modeName } from "./screen.js";
import { storedBook } from "./shelf.js";
import { perform, shownStudy, study } from "./study.js";

/** @import { Layer } from "./screen.js" */

/** Whether the open book may go. */
async function mayDrop() {
  const isChanged = (await storedBook().catch(console.warn))?.isChanged;
  return !isChanged || confirm("The open book has additions that are not saved. Drop them?");
}

/**
 * @param {string} name
 * @param {ArrayBuffer} bytes
 */
export async function openBook(name, bytes) {
  if (!(await mayDrop())) return;
  if (modeName() !== "study") await study.resume();
  await perform(bytes, `read-book/${encodeURIComponent(name)}`);
  tell(`Opened the book ${name}`);
  await keepBook({ name, bytes, isChanged: false });
}

/** Another tab may have changed the book, and that must not be written over. */
async function catchUp() {
  await perform("look");
  const view = shownStudy();
  if (view) await withStoredBook(view);
}

/** @param {boolean} isChanged */
async function keep(isChanged) {
  const name = (await storedBook().catch(console.warn))?.name ?? "quinta.db";
  const bytes = await askDesk("write-book");
  if (!isChanged) download(name, bytes);
  await keepBook({ name, bytes, isChanged });
}

/** @type {Layer} */
export const bookLayer = {
  draw() {
    const view = shownStudy();
    if (!view) return;
    const { positions = 0, comment = "", moves = [] } = view.book ?? {};
    setText("book-size", view.book ? `${positions.toLocaleString("en")} positions` : "none open");
    setText("book-comment", comment);
    for (const id of ["save-book", "close-book"]) enable(id, view.book !== null);
    const items = moves.map(({ point, value, label, comment }) => {
      const remark = html("span", { class: "muted" }, [label, comment].filter(Boolean).join(" "));
      const cells = [html("b", {}, turnName(view, point)), html("span", {}, value ?? ""), remark];
      return html(
        "li",
        {},
        button({ class: "quiet" }, () => act(() => perform({ play: point })), ...cells),
      );
    });
    refill("book-moves", items, [moves, rows()]);
    return moves.map(({ point, value, label, comment }) => ({
      point,
      look: `book${value === "L" ? " lost" : ""}${comment ? " commented" : ""}`,
      spoken: ["book", value, label, comment].filter(Boolean).join(" "),
      text: (value ?? label ?? "•").slice(0, 4),
      isAdvice: true,
    }));
  },
};

export function wireBook() {
  onPress("open-book", () => part("file").click());
  actOnPress("save-book", async () => {
    await catchUp();
    await perform("look");
    await keep(false);
  });
  actOnPress("add-to-book", async () => {
    await catchUp();
    await perform({ add_to_book: candidates() });
    await keep(true);
    tell("The tree and the analysis are in the book.");
  });
  actOnPress("close-book", async () => {
    if (!(await mayDrop())) return;
    await perform("close_book");
    await keepBook(undefined);
  });
}
