// Puzzles: positions to win by force. Quinta judges each try, and defends.

import { writeAddress } from "./address.js";
import { Search, ask, askGame } from "./backend.js";
import { enable, list, part, setText } from "./dom.js";
import { Refusal } from "./errors.js";
import { colourName, opposite, turnName } from "./names.js";
import { tell } from "./notice.js";
import { recall, remember } from "./preferences.js";
import { preview } from "./preview.js";
import { act, actOnPress, enqueue } from "./queue.js";
import { modeName, redraw, show } from "./screen.js";

/** @import { Layer, Mode } from "./screen.js" */
/** @import { GameView, Link, Point } from "./views.js" */
/** @typedef {{link: Link, length: number}} Puzzle The length counts the winner's moves. */
/** @typedef {"open" | "judging" | "failed"} Standing */
/** @typedef {{is_lost: boolean, is_won: boolean, line: Point[]}} Defence */

/** @type {Puzzle[]} The shortest first. */
let all = [];
let index = 0;
/** @type {GameView[]} The positions in which the player was to move. */
let trail = [];
/** @type {GameView} */
let shown;
/** @type {Standing} */
let standing = "open";
/** @type {Search<Defence>} */
const search = new Search("page/defence");

/** @param {Puzzle} puzzle It stays the same if a later release numbers the puzzles anew. */
const key = ({ link }) => `${link.black}-${link.white}`;
const solved = () => new Set(recall("solved").split(" "));

/** Those of the chosen rule and length, by index. */
function chosen() {
  const [rule, [least, most]] = [
    list("puzzle-rule").value,
    list("puzzle-length").value.split("-").map(Number),
  ];
  const fits = (/** @type {Puzzle} */ { link, length }) =>
    link.rule === rule && length >= least && length <= most;
  return all.flatMap((puzzle, at) => (fits(puzzle) ? at : []));
}

/**
 * @param {GameView} view
 * @param {Standing} now
 */
function display(view, now) {
  const keepsOld = modeName() !== undefined && modeName() !== "puzzles";
  search.abandon();
  [shown, standing] = [view, now];
  show(puzzles, { ...view, takes_point: now === "open" });
  writeAddress({ puzzle: `${index + 1}` }, keepsOld);
  remember("puzzle", `${index + 1}`);
  if (now !== "judging") return;
  const isCurrent = () => shown === view && standing === now && modeName() === "puzzles";
  search.run({ link: view.link }, (defence) => enqueue(() => isCurrent() && answer(defence)));
}

/** @param {string} number From 1. */
export async function openPuzzle(number) {
  if (all.length === 0) all = await ask("page/puzzles");
  const puzzle = all[Number(number) - 1];
  if (!puzzle) throw new Refusal(`puzzle: the numbers go from 1 to ${all.length}`);
  const view = await askGame({ ...puzzle.link, opponent: "friend" });
  [index, trail] = [Number(number) - 1, []];
  list("puzzle-rule").value = puzzle.link.rule ?? "";
  const grades = [...list("puzzle-length").options];
  list("puzzle-length").selectedIndex = grades.findLastIndex(
    ({ value }) => parseInt(value) <= puzzle.length,
  );
  display(view, "open");
  tell("Any move that wins is right.");
}

/** The next of those chosen that is not solved, or else just the next. */
function openNext() {
  const [done, indices] = [solved(), chosen()];
  const onwards = [...indices.filter((at) => at > index), ...indices.filter((at) => at <= index)];
  return openPuzzle(
    `${(onwards.find((at) => !done.has(key(all[at]))) ?? onwards[0] ?? index) + 1}`,
  );
}

/** @param {Defence} defence */
async function answer({ is_lost, is_won, line: [reply, ...rest] }) {
  const defender = colourName(shown.to_move);
  const view = reply ? await askGame(shown.link, { play: reply }) : shown;
  display(view, is_lost ? "open" : "failed");
  if (!reply) return markSolved();
  const name = turnName(view, reply);
  if (is_lost) return tell(`Right. ${defender} tries ${name}.`);
  tell(
    is_won
      ? `${defender} answers ${name} and wins.`
      : `${defender} answers ${name}, and Quinta finds no win.`,
  );
  preview("Then", rest);
}

function markSolved() {
  remember("solved", [...solved().add(key(all[index]))].join(" ").trim());
  tell("Well done. Next takes you to another.");
  redraw();
}

/** @type {Mode} */
export const puzzles = {
  name: "puzzles",

  async tap(point) {
    if (standing === "failed") throw new Refusal("Undo, and try another move.");
    if (standing === "judging") throw new Refusal("Quinta is still looking at your move.");
    const view = await askGame(shown.link, { play: point });
    trail.push(shown);
    display(view, view.outcome ? "open" : "judging");
    if (view.outcome) return markSolved();
    tell("");
  },

  async undo() {
    const before = trail.pop();
    if (!before) throw new Refusal("There is nothing to undo.");
    display(before, "open");
    tell("");
  },

  begin: openNext,
  step: async () => {},
  redo: async () => {},
  async resume() {
    if (!shown) return openPuzzle(recall("puzzle") || "1");
    display(shown, standing);
    tell("");
  },
  leave: () => search.abandon(),
};

/** A hint or a solution is for the player's own turn, so a wrong move goes first. */
export const takeBackTry = () => modeName() === "puzzles" && standing !== "open" && puzzles.undo();

/** @type {Layer} */
export const puzzleLayer = {
  draw() {
    if (modeName() !== "puzzles") return;
    const { link, length } = all[index];
    const side = link.first === "white" ? "white" : "black";
    const task = trail.length === 0 ? `to play and win in ${length}` : "to play on";
    const statuses = {
      open: shown.outcome === side ? "Solved" : `${colourName(side)} ${task}`,
      judging: `${colourName(opposite(side))} is thinking`,
      failed: "That lets the win go",
    };
    setText("status", statuses[standing]);
    setText("new", "Next");
    part("redo").hidden = true;
    enable("undo", trail.length > 0);
    const [done, indices] = [solved(), chosen()];
    const count = indices.filter((at) => done.has(key(all[at]))).length;
    setText(
      "puzzle-count",
      `Puzzle ${index + 1}. Of this kind, ${count} of ${indices.length} are solved.`,
    );
  },
};

export function wirePuzzles() {
  for (const id of ["puzzle-rule", "puzzle-length"])
    list(id).addEventListener("change", () => act(openNext));
  actOnPress("restart-puzzle", () => openPuzzle(`${index + 1}`));
}
