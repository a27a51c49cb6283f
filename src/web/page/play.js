// Play: a game against the computer or a friend. All of it is in its link.

import { addressOf, fieldsOf, writeAddress } from "./address.js";
import { Search, askGame } from "./backend.js";
import { PLAYER_SETTINGS, lastMoveNews, onSetting } from "./controls.js";
import { enable, part, setText } from "./dom.js";
import { turnName } from "./names.js";
import { tell } from "./notice.js";
import { drawOpening } from "./opening.js";
import { recall, remember, rows } from "./preferences.js";
import { act, actOnPress, enqueue } from "./queue.js";
import { modeName, show } from "./screen.js";

/** @import { Layer, Mode } from "./screen.js" */
/** @import { GameView, Link, Point, Verdict } from "./views.js" */

/** Below this win rate a game is slipping away, though no move of it was a plain mistake. */
const FAIR_CHANCE = 0.35;

/** @type {GameView} */
let game;
/** @type {{link: Link, ply: number}[]} Games that lost moves from `ply` on, or all at -1. */
let setAside = [];
/** @type {{link: Link, setAside: typeof setAside}[]} How things stood before each Undo. */
let undone = [];
/** @type {Search<GameView>} */
const replySearch = new Search("reply");
/** @type {Search<Verdict>} */
const lossSearch = new Search("review");

/**
 * @param {GameView} view
 * @param {boolean} keepsOld Whether the browser's Back button returns to the game before.
 */
function adopt(view, keepsOld = false) {
  display(view);
  writeAddress(view.link, keepsOld);
  remember("game", addressOf(view.link));
}

/** @param {GameView} view */
function display(view) {
  game = view;
  play.leave?.();
  show(play, view);
  tell(lastMoveNews(view) || (view.outcome ? "" : "Make five in a row to win."));
  if (!view.awaits_reply) return;
  // Through the queue: an action that is on its way comes first, and then this reply is stale.
  replySearch.run({ link: view.link, rows: rows() }, (next) =>
    enqueue(() => game === view && modeName() === "play" && adopt(next)),
  );
}

/**
 * @param {Link} link
 * @param {boolean} keepsOld
 */
export async function openGame(link, keepsOld = false) {
  const view = await askGame(link);
  [setAside, undone] = [[], []];
  adopt(view, keepsOld);
}

/** An empty board that leaves the address as it is. */
export async function showEmptyGame() {
  display(await askGame({}));
}

/** @param {Link} position Whoever is to move there is the player's side. */
export async function playFrom(position) {
  const { opponent, level } = fieldsOf(recall("game"));
  const { decider = "black" } = await askGame(position);
  const view = await askGame({ ...position, opponent, level, colour: decider });
  game ??= await askGame(fieldsOf(recall("game")));
  leaveBehind(-1);
  adopt(view, true);
}

/** @param {number} ply */
function leaveBehind(ply) {
  undone = [];
  const isLoss = game.turns.length > Math.max(ply, 0) || (ply < 0 && game.black.length > 0);
  if (isLoss) setAside = [...setAside, { link: game.link, ply }];
  return isLoss;
}

/** @param {{play: Point} | {choose: string}} action */
async function perform(action) {
  const view = await askGame(game.link, action);
  adopt(view, leaveBehind(game.ply));
}

/** @type {Mode} */
export const play = {
  name: "play",
  tap: (point) => perform({ play: point }),
  step: async (ply) => adopt(await askGame({ ...game.link, ply: `${ply}` })),

  async begin(changes) {
    const { link: empty } = await askGame(game.link, "new");
    // With no rule named, an opening rule of Renju brings its own.
    const rule = changes.opening && (await askGame({ opening: changes.opening })).link.rule;
    const view = await askGame({ ...empty, ...(rule === "renju" && { rule }), ...changes });
    const isLoss = leaveBehind(-1);
    adopt(view, isLoss);
    if (isLoss) tell("A new game. Undo brings back the last one.");
  },

  async undo() {
    const [before, last] = [{ link: game.link, setAside }, setAside.at(-1)];
    const taken = game.can_take_back || !last ? await askGame(game.link, "takeback") : undefined;
    const isBack = last !== undefined && (!taken || taken.ply <= last.ply);
    const view = isBack ? await askGame(last.link) : (taken ?? game);
    if (isBack) setAside = setAside.slice(0, -1);
    undone.push(before);
    adopt(view, undone.length === 1);
  },

  async redo() {
    const last = undone.at(-1);
    if (!last) return;
    const view = await askGame(last.link);
    undone.pop();
    setAside = last.setAside;
    adopt(view);
  },

  async resume() {
    const link = game?.link ?? fieldsOf(recall("game"));
    adopt(await askGame(link), modeName() !== "play");
  },

  leave() {
    replySearch.abandon();
    lossSearch.abandon();
  },
};

/** @type {Layer} */
export const playLayer = {
  draw() {
    if (modeName() !== "play") return;
    const { link, outcome } = game;
    setText("status", game.status);
    setText("new", "New game");
    enable("undo", game.can_take_back || setAside.length > 0);
    enable("redo", true);
    part("redo").hidden = undone.length === 0;
    const isLost = link.opponent === "computer" && ![null, "draw", link.colour].includes(outcome);
    part("retry-loss").hidden = !isLost;
    return drawOpening(game, (word) => act(() => perform({ choose: word })));
  },
};

/** Goes to the last move that a review faults, or else to the last position with a fair chance. */
async function findLosingMove() {
  const { link } = game;
  /** @type {Verdict[]} The player's own, the last first. */
  const verdicts = [];
  tell("Looking for the move that lost the game…");
  const hasEnded = await lossSearch.run({ link }, (verdict) => {
    if (verdict.to_move !== link.colour || verdict.ply === game.turns.length) return;
    verdicts.push(verdict);
    if (verdict.fault) lossSearch.abandon();
  });
  const chance = (/** @type {Verdict} */ it) =>
    link.colour === "black" ? it.win_rate : 1 - it.win_rate;
  const fallback = verdicts.find((it) => chance(it) >= FAIR_CHANCE) ?? verdicts.at(-1);
  const found = hasEnded ? fallback : verdicts.find((verdict) => verdict.fault);
  enqueue(async () => {
    if (!found || game.link !== link || modeName() !== "play") return;
    await play.step(found.ply);
    tell(
      `Move ${found.ply + 1}, ${turnName(game, game.turns[found.ply])}, ${found.fault ? "lost the game" : "let it slip"}. Try another.`,
    );
  });
}

export function wirePlay() {
  for (const name of PLAYER_SETTINGS) {
    onSetting(name, async (value) => adopt(await askGame({ ...game.link, [name]: value })));
  }
  actOnPress("retry-loss", () => void findLosingMove());
}
