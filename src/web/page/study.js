// Study: nobody replies, and either side may be played. The record lies on the back end's desk, and
// the browser stores a snapshot of it after every change.

import { addressOf, fieldsOf, writeAddress } from "./address.js";
import { lastMoveNews } from "./controls.js";
import { askDesk, openDesk, restoreFrom } from "./desk.js";
import { enable, input, part, setText } from "./dom.js";
import { tell } from "./notice.js";
import { recall, remember } from "./preferences.js";
import { modeName, redraw, show, view } from "./screen.js";
import { freshId, storeStudy, storedStudy } from "./shelf.js";

/** @import { Layer, Mode } from "./screen.js" */
/** @import { Link, StudyView } from "./views.js" */

/** @type {StudyView | undefined} */
let studied;
/** Which stored study it is. The stamp is empty until it has been stored. */
let card = { id: "", stamp: "", name: "" };
/** @type {string | undefined} As it was stored last. */
let snapshot;
/** @type {Link | undefined} The address of the study that a new board has replaced. */
let replaced;
/** @type {{text: string, place: string} | undefined} A comment that the desk has not taken yet. */
let typed;
let isUnstored = false;

export const studyId = () => card.id;
/** That of the file which it came from, or none. */
export const studyName = () => card.name;

/** The study, if it is on the screen. */
export const shownStudy = () => (modeName() === "study" ? studied : undefined);

const place = () => `${card.id} ${studied?.turns.slice(0, studied.ply)}`;

/** @param {string} text It is sent before the next action. */
export const typeComment = (text) => (typed = { text, place: place() });
export const unsentComment = () => (typed?.place === place() ? typed.text : undefined);

/** @type {(stored: string | undefined, link: Link) => object} */
const sourceOf = (stored, link) =>
  stored ? { stored: [JSON.parse(stored), link] } : { line: link };

/**
 * @param {StudyView} next
 * @param {boolean} keepsOld Whether the browser's Back button returns to what was shown before.
 */
function display(next, keepsOld) {
  studied = next;
  show(study, next);
  // On a phone only this line is in sight of the board.
  tell(next.comment || lastMoveNews(next) || "Play either side, or open a file.");
  noteAddress(next, keepsOld);
}

/** @type {(view: StudyView, keepsOld: boolean) => void} */
function noteAddress({ link }, keepsOld) {
  writeAddress({ ...link, study: card.id }, keepsOld);
  remember("study", addressOf({ ...link, study: card.id }));
}

export async function keepStudy() {
  if (!studied) return;
  isUnstored = true;
  const bytes = await askDesk("snapshot");
  snapshot = new TextDecoder().decode(bytes);
  const { title, link, tree_moves: moves } = studied;
  const { id, stamp } = await storeStudy({ ...card, title, link, moves }, bytes);
  card = { ...card, id, stamp };
  isUnstored = false;
  noteAddress(studied, false);
}

/**
 * Shows what has just been put on the desk, as a study of its own. Until it is changed, one that
 * comes from no file is told in full by its address.
 * @param {StudyView} opened
 */
export async function beginStudy(opened, name = "", keepsOld = true) {
  [card, snapshot, replaced] = [{ id: freshId(), stamp: "", name }, undefined, undefined];
  input("tool-play").checked = true;
  display(opened, keepsOld);
  if (name) await keepStudy();
}

/** @param {{line: Link} | {game: Link}} source */
export const studyAnew = async (source) => beginStudy(await openDesk(source));

/**
 * Opens the stored study that an address names, or else its moves.
 * @param {Link} fields
 */
export async function openStudy({ study: id, ...link }, keepsOld = false) {
  const [known, stored] = (await storedStudy(id ?? "").catch(console.warn)) ?? [];
  const opened = await openDesk(sourceOf(stored, link));
  if (!known) return beginStudy(opened, "", keepsOld);
  [card, snapshot, replaced] = [known, stored, undefined];
  input("tool-play").checked = true;
  display(opened, keepsOld);
}

/** Sends the comment that has been typed, if there is one. */
export async function sendComment() {
  const [sent, comment] = [typed, unsentComment()];
  if (comment === undefined) return void (typed = undefined);
  await apply({ comment }, "act", () => typed === sent && (typed = undefined));
}

/** @param {string | object} action One of the desk's, or a file for `route`. */
export async function perform(action, route = "act") {
  await sendComment();
  await apply(action, route);
}

/**
 * @param {string | object} action
 * @param {string} route
 * @param {() => unknown} [onTaken]
 */
async function apply(action, route, onTaken) {
  /** @type {StudyView} */
  const next = JSON.parse(new TextDecoder().decode(await askDesk(route, action)));
  onTaken?.();
  const [before, [kind]] = [studied ?? next, route === "act" ? Object.keys(action) : []];
  // Setting up stones drops the moves, so the study that had them stays beside the new one.
  const isNew = (kind === "stone" || kind === "mover") && before.turns.length > 0;
  if (isNew) [card, snapshot] = [{ id: freshId(), stamp: "", name: "" }, undefined];
  display(next, isNew || modeName() !== "study");
  if (isNew) tell("A new study from this position. Undo brings the moves back.");
  if (next.revision !== before.revision || kind === "review" || isUnstored) await keepStudy();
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
  undo: () => (replaced && !studied?.can_undo ? openStudy(replaced, true) : perform("undo")),
  redo: () => perform("redo"),

  async begin(changes) {
    if (changes.rule) return perform({ rule: changes.rule });
    const old = { ...view().link, study: card.id };
    await studyAnew({ line: { size: view().link.size, rule: view().link.rule, ...changes } });
    replaced = old;
    redraw();
    tell("A new board. Undo brings back the last study.");
  },

  /** If the last study is an empty board, a game under way takes its place. */
  async resume() {
    const last = studied?.link ?? fieldsOf(recall("study"));
    if (modeName() !== "study" && !last.moves && !last.black && !last.white && !snapshot) {
      const { size, rule } = view().link;
      await studyAnew(modeName() === "play" ? { game: view().link } : { line: { size, rule } });
    } else {
      await (studied ? perform("look") : openStudy(last, true));
    }
  },
};

/** @type {Layer} */
export const studyLayer = {
  draw() {
    const shown = shownStudy();
    if (!shown) return;
    setText("status", shown.status);
    setText("new", "New board");
    enable("undo", shown.can_undo || replaced !== undefined);
    enable("redo", shown.can_redo);
    part("redo").hidden = false;
  },
};

restoreFrom(() => sourceOf(snapshot, studied?.link ?? {}));
addEventListener("beforeunload", (event) => {
  if (isUnstored || unsentComment() !== undefined) event.preventDefault();
});
