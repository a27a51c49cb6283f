// The answers to Hint and Solve. Each belongs to the position that it was asked of.

import { Search } from "./backend.js";
import { enable, onPress, setText } from "./dom.js";
import { Refusal } from "./errors.js";
import { colourName, turnName } from "./names.js";
import { tell } from "./notice.js";
import { rows } from "./preferences.js";
import { preview } from "./preview.js";
import { takeBackTry } from "./puzzles.js";
import { act, actOnPress } from "./queue.js";
import { board, modeName, redraw, view } from "./screen.js";

/** @import { Layer } from "./screen.js" */
/** @import { Point, View } from "./views.js" */

/** @type {Search<Point | {text: string, points: Point[]}>} */
const hintSearch = new Search("hint");
/** @type {Search<{result: "win" | "none" | "unknown", line: Point[]}>} */
const solveSearch = new Search("page/solve");
/** @type {{view: View, points: Point[]} | undefined} */
let hinted;

/** @param {View} asked In a puzzle the hint is the first move of a win, and else Medium's. */
async function findHint(asked) {
  const { link } = asked;
  const hint =
    modeName() === "puzzles"
      ? (await solveSearch.find({ link }))?.line[0]
      : await hintSearch.find({ link, rows: rows() });
  if (!hint || view() !== asked) return;
  const { text, points } = "text" in hint ? hint : { text: turnName(asked, hint), points: [hint] };
  hinted = { view: asked, points };
  tell(`Hint: ${text}`);
  redraw();
  return points.at(0);
}

/** @param {View} asked */
async function solve({ link, to_move }) {
  const side = colourName(to_move);
  const coming = solveSearch.find({ link });
  tell(`Looking for a win for ${side}…`);
  redraw();
  const solution = await coming;
  redraw();
  if (!solution) return;
  const moves = Math.ceil(solution.line.length / 2);
  const verdicts = {
    win: `${side} wins in ${moves} ${moves === 1 ? "move" : "moves"}.`,
    none: `${side} has no win by threats.`,
    unknown: `No win for ${side} was found, nor was one ruled out.`,
  };
  tell(verdicts[solution.result]);
  preview(`${side} wins`, solution.line);
}

/** @type {Layer} */
export const advice = {
  enter() {
    hintSearch.abandon();
    solveSearch.abandon();
  },
  draw(view) {
    enable("solve", !view.outcome);
    setText("solve", solveSearch.isRunning ? "Stop solving" : "Solve");
    const points = hinted?.view === view ? hinted.points : [];
    return points.map((point) => ({ point, look: "hint", spoken: "hint" }));
  },
};

export function wireAdvice() {
  // The search starts in its turn, but holds up no later action.
  onPress("hint", () => {
    const { promise, resolve } = /** @type {PromiseWithResolvers<Point | undefined>} */ (
      Promise.withResolvers()
    );
    board.pointAt(promise);
    act(async () => {
      try {
        await takeBackTry();
        resolve(findHint(view()));
      } finally {
        resolve(undefined);
      }
    });
  });
  actOnPress("solve", async () => {
    await takeBackTry();
    if (view().outcome) throw new Refusal("The game is over.");
    if (!solveSearch.isRunning) return void solve(view());
    solveSearch.abandon();
    tell("Stopped.");
  });
}
