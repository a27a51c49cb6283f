// The overlays of one position: the engine's best moves, and the point system's heat map.

import { html, part, setText } from "./dom.js";
import { pointName } from "./goban.js";

/** @import { Mark } from "./board.js" */
/** @import { Point, View } from "./server.js" */
/**
 * A move and the play that should follow, judged for the side to move.
 * @typedef {{moves: Point[], depth: number, win_rate: number, proved: "win" | "loss" | null}} Candidate
 */

export const ANALYSIS_MS = 10_000;

/** @param {Candidate} candidate Only a proof reaches 0 or 100. */
function percent({ win_rate, proved }) {
  const rounded = Math.round(100 * win_rate);
  return proved ? rounded : Math.min(99, Math.max(1, rounded));
}

/** @param {Candidate} candidate */
function worth(candidate) {
  return candidate.proved ? `proved ${candidate.proved}` : `${percent(candidate)}%`;
}

/**
 * @param {Candidate[]} candidates
 * @returns {Mark[]}
 */
export function candidateMarks(candidates) {
  return candidates.map((candidate, rank) => ({
    point: candidate.moves[0],
    look: rank === 0 ? "candidate best" : "candidate",
    spoken: `choice ${rank + 1}, ${worth(candidate)}`,
    text: candidate.proved ?? `${percent(candidate)}`,
  }));
}

/**
 * @param {View} view
 * @param {Candidate[]} candidates
 */
export function drawAnalysis(view, candidates) {
  const best = candidates.at(0);
  if (view.outcome) drawWinRate({ black: 100, white: 0, draw: 50 }[view.outcome]);
  else if (best) drawWinRate(view.to_move === "black" ? percent(best) : 100 - percent(best));
  setText("depth", best ? `depth ${best.depth}` : view.outcome ? "" : "…");
  const rows = candidates.map((candidate) => {
    const [first, ...rest] = candidate.moves.map((point) => pointName(view, point));
    const line = html("span", { class: "muted" }, rest.join(" "));
    return html("li", {}, html("b", {}, first), html("span", {}, worth(candidate)), line);
  });
  part("candidates").replaceChildren(...rows);
}

/** @param {number} black In percent. */
function drawWinRate(black) {
  part("win-rate").style.setProperty("--black", `${black}%`);
  part("win-rate").ariaValueNow = `${black}`;
  setText("black-rate", `Black ${black}%`);
  setText("white-rate", `White ${100 - black}%`);
}

/**
 * @param {View} view
 * @returns {Mark[]}
 */
export function heatMarks({ heat }) {
  const totals = heat?.totals ?? [];
  const hottest = Math.max(...totals.map(([, total]) => total));
  return totals.map(([point, total]) => {
    const text = total.toFixed(0);
    return { point, look: "heat", spoken: `${text} points`, text, heat: total / hottest };
  });
}

/** @param {View} view */
export function drawAggression({ heat, to_move }) {
  const side = to_move === "black" ? "Black" : "White";
  const text =
    heat && `Each point's worth to ${side}, at aggression ${heat.aggression.toFixed(2)}.`;
  setText("aggression", text ?? "The game is over.");
}
