// Study: nobody replies, and either side may be played. The back end holds the record on a desk,
// and the browser stores a snapshot of it after every change.

import { addressOf, fieldsOf, writeAddress } from "./address.js";
import { ask, askForFile } from "./backend.js";
import { lastMoveNews } from "./controls.js";
import { enable, part, setText } from "./dom.js";
import { Gone } from "./errors.js";
import { tell } from "./notice.js";
import { recall, remember } from "./preferences.js";
import { modeName, show, view } from "./screen.js";
import { freshId, storeStudy, storedBook, storedStudy } from "./shelf.js";

/** @import { Layer, Mode } from "./screen.js" */
/** @import { Link, StudyView } from "./views.js" */

export const DESK = `page/desk/${freshId()}`;

/** @type {StudyView | undefined} */
let studied;
/** Which stored study it is. The stamp is empty until it has been stored. */
let card = { id: "", stamp: "", name: "" };
/** @type {string | undefined} As it was stored last. */
let snapshot;
/** Whether the desk has been given the stored book, if there is one. */
let hasBook = false;
let isStoring = false;

export const studyId = () => card.id;

/** The study, if it is on the screen. */
export const shownStudy = () => (modeName() === "study" ? studied : undefined);

/**
 * @param {string | undefined} stored
 * @param {Link} link
 */
const sourceOf = (stored, link) =>
  stored ? { stored: [JSON.parse(stored), link] } : { line: link };

/** @param {StudyView} opened */
async function withBook(opened) {
  // A study can do without it, and storing the study tells if the storage is broken.
  const book = hasBook ? undefined : await storedBook().catch(console.warn);
  hasBook = true;
  return book ? ask(`${DESK}/read-book/book`, book.bytes) : opened;
}

/**
 * Restores the desk if the back end has forgotten it.
 * @param {string} route
 * @param {unknown} [body]
 */
export async function askDesk(route, body) {
  try {
    return await askForFile(`${DESK}/${route}`, body);
  } catch (error) {
    if (!(error instanceof Gone) || !studied) throw error;
    hasBook = false;
    studied = await withBook(await ask(`${DESK}/open`, sourceOf(snapshot, studied.link)));
    return askForFile(`${DESK}/${route}`, body);
  }
}

/**
 * @param {StudyView} next
 * @param {boolean} keepsOld Whether the browser's Back button returns to what was shown before.
 */
function display(next, keepsOld) {
  studied = next;
  show(study, next);
  tell(lastMoveNews(next) || "Play either side, or open a file.");
  noteAddress(next, keepsOld);
}

/** @type {(view: StudyView, keepsOld: boolean) => void} */
function noteAddress({ link }, keepsOld) {
  writeAddress({ ...link, study: card.id }, keepsOld);
  remember("study", addressOf({ ...link, study: card.id }));
}

/** @param {StudyView} view One that its address tells in full needs no storing. */
async function store(view) {
  if (view.is_plain && !snapshot) return;
  isStoring = true;
  try {
    const bytes = await askDesk("snapshot");
    snapshot = new TextDecoder().decode(bytes);
    const { id, stamp } = await storeStudy({ ...card, title: view.title, link: view.link }, bytes);
    card = { ...card, id, stamp };
    noteAddress(view, false);
  } finally {
    isStoring = false;
  }
}

/**
 * Shows what has just been put on the desk, as a study of its own.
 * @param {StudyView} opened
 * @param {string} name
 */
export async function beginStudy(opened, name = "", keepsOld = true) {
  [card, snapshot] = [{ id: freshId(), stamp: "", name }, undefined];
  display(await withBook(opened), keepsOld);
  await store(opened);
}

/** @param {{line: Link} | {game: Link}} source */
export const studyAnew = async (source) => beginStudy(await ask(`${DESK}/open`, source));

/**
 * Opens the stored study that an address names, or else its moves.
 * @param {Link} fields
 */
export async function openStudy({ study: id, ...link }, keepsOld = false) {
  const [known, stored] = (await storedStudy(id ?? "").catch(console.warn)) ?? [];
  const opened = await ask(`${DESK}/open`, sourceOf(stored, link));
  if (!known) return beginStudy(opened, "", keepsOld);
  [card, snapshot] = [known, stored];
  display(await withBook(opened), keepsOld);
}

/**
 * @param {string | object} action One of the desk's.
 * @param {string} route
 */
export async function perform(action, route = "act") {
  /** @type {StudyView} */
  const next = JSON.parse(new TextDecoder().decode(await askDesk(route, action)));
  const before = studied ?? next;
  const isReviewed = typeof action === "object" && "review" in action;
  // Setting up stones drops the moves, so the study that had them stays stored beside the new one.
  const isSetUp = typeof action === "object" && ("stone" in action || "mover" in action);
  const isNew = isSetUp && before.turns.length > 0;
  if (isNew) [card, snapshot] = [{ id: freshId(), stamp: "", name: "" }, undefined];
  display(next, isNew || modeName() !== "study");
  if (next.revision !== before.revision || isReviewed) await store(next);
}

/** @type {Mode} */
export const study = {
  name: "study",
  tap: (point) => {
    const tool = document.querySelector("[name=tool]:checked")?.getAttribute("value") ?? "play";
    if (tool === "play") return perform({ play: point });
    return perform({ [tool === "black" || tool === "white" ? "stone" : "mark"]: [point, tool] });
  },
  step: (ply) => perform({ step: ply }),
  undo: () => perform("undo"),
  redo: () => perform("redo"),

  async begin(changes) {
    if (changes.rule) return perform({ rule: changes.rule });
    const { size, rule } = view().link;
    await studyAnew({ line: { size, rule, ...changes } });
    tell("A new board. The browser's Back button returns to the last study.");
  },

  async resume() {
    const { link, black, white } = view();
    if (studied) await perform("look");
    else if (black.length + white.length > 0) await studyAnew({ game: link });
    else if (recall("study")) await openStudy(fieldsOf(recall("study")), true);
    else await studyAnew({ line: { size: link.size, rule: link.rule } });
  },
};

/** @type {Layer} */
export const studyLayer = {
  draw() {
    const shown = shownStudy();
    if (!shown) return;
    setText("status", shown.status);
    setText("new", "New board");
    enable("undo", shown.can_undo);
    enable("redo", shown.can_redo);
    part("redo").hidden = false;
  },
};

addEventListener("beforeunload", (event) => isStoring && event.preventDefault());
