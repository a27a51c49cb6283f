// The engine's best lines of the position on the board, for as long as it is left to search.

import { isOn } from "./address.js";
import { Search } from "./backend.js";
import { button, html, input, list, onPress, part, refill, setText } from "./dom.js";
import { lineName, turnName } from "./names.js";
import { recall, remember } from "./preferences.js";
import { preview } from "./preview.js";
import { enqueue } from "./queue.js";
import { modeName, redraw, view } from "./screen.js";

/** @import { Layer } from "./screen.js" */
/** @import { Candidate, View } from "./views.js" */

/**
 * The speed is in nodes a second.
 * @typedef {{lines: Candidate[], speed: number, draw_rate?: number | null}} Finding
 */

/** A draw that is less likely than this, in percent, is not spoken of. */
const NOTABLE_DRAWS = 10;

/** @type {Search<Finding>} */
const search = new Search("page/analysis");
/** @type {Finding} */
let found = { lines: [], speed: 0 };

export const candidates = () => found.lines;

/** @param {Candidate} candidate Only a proof reaches 0 or 100. */
function percent({ win_rate, proved }) {
  const rounded = Math.round(100 * win_rate);
  return proved ? rounded : Math.min(99, Math.max(1, rounded));
}

/** @param {Candidate} candidate */
const worth = (candidate) =>
  candidate.proved ? `proved ${candidate.proved}` : `${percent(candidate)}%`;

/** @param {View} view */
function restart({ link, outcome, awaits_reply }) {
  search.abandon();
  found = { lines: [], speed: 0 };
  if (!isOn("analysis") || outcome || awaits_reply || modeName() === "puzzles") return;
  const request = { link, lines: Number(list("line-count").value) };
  let frame = 0;
  const hear = (/** @type {Finding} */ finding) => {
    found = finding;
    // The first depths come faster than they can be drawn.
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(redraw);
  };
  search.run(request, hear).then(redraw);
}

/** @param {number} black In percent. */
function drawWinRate(black) {
  part("win-rate").style.setProperty("--black", `${black}%`);
  part("win-rate").ariaValueNow = `${black}`;
  setText("black-rate", `Black ${black}%`);
  setText("white-rate", `White ${100 - black}%`);
}

/** @param {View} view */
function drawLines(view) {
  const { lines } = found;
  const row = (/** @type {Candidate} */ _, /** @type {number} */ rank) => {
    const cells = [html("b", {}), html("span", {}), html("span", { class: "muted" })];
    const showLine = () => preview(`Line ${rank + 1}`, found.lines[rank]?.moves ?? []);
    return html("li", {}, button({ class: "quiet" }, showLine, ...cells));
  };
  refill("candidates", lines.map(row), lines.length);
  part("candidates").style.setProperty("--lines", list("line-count").value);
  part("candidates")
    .querySelectorAll("button")
    .forEach(({ children }, rank) => {
      const [first, ...rest] = lines[rank].moves;
      const texts = [turnName(view, first), worth(lines[rank]), lineName(view, rest)];
      texts.forEach((text, index) => (children[index].textContent = text));
    });
}

/** @type {Layer} */
export const analysis = {
  enter: restart,
  draw(view) {
    const best = found.lines.at(0);
    part("analysis").hidden = !isOn("analysis");
    if (view.outcome) drawWinRate({ black: 100, white: 0, draw: 50 }[view.outcome]);
    else if (best) drawWinRate(view.to_move === "black" ? percent(best) : 100 - percent(best));
    const draws = Math.min(99, Math.round(100 * (found.draw_rate ?? 0)));
    setText("draw-rate", draws >= NOTABLE_DRAWS ? `Draw ${draws}%` : "");
    setText("depth", best ? `depth ${best.depth}, ${Math.round(found.speed / 1000)}k nodes/s` : "");
    setText("stop-analysis", search.isRunning ? "Stop" : "Start");
    drawLines(view);
    return found.lines.map((candidate, rank) => ({
      point: candidate.moves[0],
      look: rank === 0 ? "candidate best" : "candidate",
      spoken: `choice ${rank + 1}, ${worth(candidate)}`,
      text: candidate.proved ?? `${percent(candidate)}`,
      isAdvice: true,
    }));
  },
};

export function wireAnalysis() {
  const again = () => enqueue(() => (restart(view()), redraw()));
  list("line-count").value = recall("lines") || "3";
  list("line-count").addEventListener("change", () => {
    remember("lines", list("line-count").value);
    again();
  });
  input("show-analysis").addEventListener("change", again);
  onPress("stop-analysis", () => {
    if (!search.isRunning) return again();
    search.abandon();
    redraw();
  });
}
