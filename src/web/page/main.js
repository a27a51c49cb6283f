// Ties the page together: the player's actions go to the server in order, and each new view is
// drawn and starts the searches that it needs.

import { isSameGame, readAddress, writeAddress } from "./address.js";
import {
  ANALYSIS_MS,
  candidateMarks,
  drawAggression,
  drawAnalysis,
  heatMarks,
} from "./analysis.js";
import { Board } from "./board.js";
import * as controls from "./controls.js";
import { element, onPress, part } from "./dom.js";
import { download, upload } from "./files.js";
import { drawLesson, pointName } from "./goban.js";
import { complain, endOutage, tell } from "./notice.js";
import { Review } from "./review.js";
import { Refusal, Search, fetchView } from "./server.js";
import { setUpTheme } from "./theme.js";

/** @import { Candidate } from "./analysis.js" */
/** @import { Mark } from "./board.js" */
/** @import { Verdict } from "./review.js" */
/** @import { Link, Point, View } from "./server.js" */

/** @type {Record<string, string>} The button that each key presses. */
const SHORTCUTS = { h: "hint", u: "undo", n: "new", "[": "back", "]": "forward" };

/** @type {Search<View>} */
const replySearch = new Search("reply", complain);
/** @type {Search<Point>} */
const hintSearch = new Search("hint", complain);
/** @type {Search<Candidate[]>} */
const analysisSearch = new Search("analysis", complain);
/** @type {Search<Verdict>} */
const reviewSearch = new Search("review", (error) => {
  review.reset(0);
  complain(error);
});

const board = new Board(play);
const review = new Review((ply) => step(() => ply));

/** @type {View | undefined} Unset until the server has answered once. */
let current;
/** @type {Mark[]} */
let hintMarks = [];
/** @type {Candidate[]} */
let candidates = [];
let queue = Promise.resolve();
let waiting = 0;

/**
 * Runs `task` after those before it, so that quick taps each build on the one before.
 * @param {() => Promise<void> | void} task
 */
function enqueue(task) {
  waiting += 1;
  part("points").ariaBusy = "true";
  queue = queue
    .then(task)
    .catch(complain)
    .then(() => {
      waiting -= 1;
      part("points").ariaBusy = `${waiting > 0}`;
    });
}

/** @param {(view: View) => Promise<void> | void} task */
function act(task) {
  enqueue(async () => {
    if (!current) return openAddress();
    try {
      await task(current);
    } finally {
      // A setting that was not accepted springs back.
      controls.drawSettings(current);
    }
  });
}

const overlays = () => controls.OVERLAYS.filter((name) => controls.overlaySwitch(name).checked);

/**
 * Makes `view` the state of the page and of its address.
 * @param {View} view
 * @param {boolean} dropsMoves If so, the browser's Back button brings them back.
 */
function adopt(view, dropsMoves = false) {
  show(view);
  writeAddress(view.link, overlays(), dropsMoves);
}

/** @param {View} view */
function show(view) {
  if (!current || !isSameGame(current.link, view.link)) {
    reviewSearch.abandon();
    review.reset(0);
  }
  current = view;
  hintSearch.abandon();
  hintMarks = [];
  endOutage();
  controls.drawSettings(view);
  controls.drawProgress(view);
  tell(controls.lastMoveNews(view));
  restartAnalysis(view);
  replySearch.abandon();
  if (!view.awaits_reply) return;
  // Through the queue: an action that is on its way comes first, and abandons this search.
  replySearch.start({ link: view.link }, (next, signal) =>
    enqueue(() => (signal.aborted ? undefined : adopt(next))),
  );
}

/** @param {View} view */
function restartAnalysis(view) {
  analysisSearch.abandon();
  candidates = [];
  if (overlays().includes("analysis") && !view.outcome && !view.awaits_reply) {
    analysisSearch.start({ link: view.link, time: ANALYSIS_MS }, (found) => {
      candidates = found;
      drawStudy();
    });
  }
  drawStudy();
}

function drawStudy() {
  if (!current) return;
  const showsHeat = overlays().includes("heat");
  part("aggression").hidden = !showsHeat;
  part("analysis").hidden = !overlays().includes("analysis");
  drawAggression(current);
  drawAnalysis(current, candidates);
  review.draw(current);
  const heat = showsHeat ? heatMarks(current) : [];
  board.draw(current, [
    ...heat,
    ...candidateMarks(candidates),
    ...review.marks(current),
    ...hintMarks,
  ]);
}

/** A broken address stays as it is until the next action, so that it can be mended. */
async function openAddress() {
  const { link, overlays } = readAddress();
  for (const name of controls.OVERLAYS)
    controls.overlaySwitch(name).checked = overlays.includes(name);
  try {
    adopt(await fetchView(link));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!current) show(await fetchView({}));
    throw new Refusal(`This link cannot be read: ${error.message}`, { cause: error });
  }
}

/** @param {Point} point */
function play(point) {
  act(async ({ link, ply, moves }) =>
    adopt(await fetchView(link, { play: point }), ply < moves.length),
  );
}

/** @param {(ply: number) => number} target */
function step(target) {
  act(async ({ link, ply, moves }) => {
    const wanted = Math.max(0, Math.min(target(ply), moves.length));
    if (wanted !== ply) adopt(await fetchView({ ...link, ply: `${wanted}` }));
  });
}

/** @param {Link} changes */
function startGame(changes) {
  act(async ({ link, moves, black, white }) => {
    const empty = { ...link, black: null, white: null, moves: null, ply: null, ...changes };
    adopt(await fetchView(empty, "new"), moves.length + black.length + white.length > 0);
  });
}

/** @param {View} view */
function hint(view) {
  hintSearch.start({ link: view.link }, (point) => {
    hintMarks = [{ point, look: "hint", spoken: "hint" }];
    tell(`Hint: ${pointName(view, point)}`);
    board.moveCursor(point);
    drawStudy();
  });
}

/** @param {View} view */
function startReview(view) {
  if (view.moves.length === 0) throw new Refusal("There are no moves to review.");
  review.reset(view.moves.length);
  reviewSearch.start({ link: view.link }, (verdict) => {
    review.add(view, verdict);
    drawStudy();
  });
  drawStudy();
}

/** @param {File} file */
function load(file) {
  act(async ({ link: { opponent, colour, level, seed } }) => {
    const { link, games } = await upload(file);
    adopt(await fetchView({ ...link, opponent, colour, level, seed }), true);
    tell(`Loaded ${games > 1 ? `the first of ${games} games in ` : ""}${file.name}`);
  });
}

function wireSettings() {
  for (const name of controls.PLAYER_SETTINGS) {
    controls.setting(name).addEventListener("change", () => {
      const { value } = controls.setting(name);
      act(async ({ link }) => adopt(await fetchView({ ...link, [name]: value })));
    });
  }
  for (const name of controls.BOARD_SETTINGS) {
    const list = controls.setting(name);
    list.addEventListener("change", () => startGame({ [name]: list.value }));
  }
  for (const name of controls.OVERLAYS) {
    controls.overlaySwitch(name).addEventListener("change", () =>
      act((view) => {
        writeAddress(view.link, overlays(), false);
        if (name === "analysis") restartAnalysis(view);
        else drawStudy();
      }),
    );
  }
}

function wireButtons() {
  onPress("hint", () => act(hint));
  onPress("undo", () => act(async ({ link }) => adopt(await fetchView(link, "undo"))));
  onPress("new", () => startGame({}));
  onPress("to-start", () => step(() => 0));
  onPress("back", () => step((ply) => ply - 1));
  onPress("forward", () => step((ply) => ply + 1));
  onPress("to-end", () => step(() => Infinity));
  onPress("start-review", () => act(startReview));
  onPress("retry", () => enqueue(openAddress));
  for (const format of ["sgf", "psq"]) {
    onPress(`save-${format}`, () => act(({ link }) => download(link, `quinta.${format}`)));
  }
  const slider = element("ply", HTMLInputElement);
  let slidTo = 0;
  slider.addEventListener("input", () => {
    // Read when its turn comes, so that a fast drag skips the moves on its way.
    slidTo = slider.valueAsNumber;
    step(() => slidTo);
  });
  const picker = element("file", HTMLInputElement);
  onPress("load", () => picker.click());
  picker.addEventListener("change", () => {
    if (picker.files?.length) load(picker.files[0]);
    picker.value = "";
  });
}

function wireHelpAndKeys() {
  const help = element("help", HTMLDialogElement);
  help.querySelectorAll("[data-shape]").forEach(drawLesson);
  onPress("open-help", () => help.showModal());
  addEventListener("keydown", (event) => {
    const id = SHORTCUTS[event.key.toLowerCase()];
    // Many keyboards need AltGr for the brackets, which Windows reports as Ctrl and Alt.
    const isChord = event.metaKey || event.ctrlKey !== event.altKey;
    if (id && !isChord && !help.open && !(event.target instanceof HTMLSelectElement))
      part(id).click();
  });
}

setUpTheme();
wireSettings();
wireButtons();
wireHelpAndKeys();
addEventListener("hashchange", () => enqueue(openAddress));
enqueue(openAddress);
