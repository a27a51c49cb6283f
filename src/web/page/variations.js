// The tree of a study: the line at hand with the variations beside it, and the moves that come next.

import { button, enable, html, part, refill } from "./dom.js";
import { turnName } from "./names.js";
import { playFrom } from "./play.js";
import { rows } from "./preferences.js";
import { endPreview, previewed } from "./preview.js";
import { act, actOnPress } from "./queue.js";
import { view } from "./screen.js";
import { perform, shownStudy } from "./study.js";

/** @import { Layer } from "./screen.js" */
/** @import { Branch, StudyView } from "./views.js" */

/**
 * @param {StudyView} view
 * @param {number} ply How many moves come before it.
 * @param {Branch} branch
 * @param {string} kind
 */
function moveButton(view, ply, { index, point, grade, has_comment }, kind) {
  const name = turnName(view, point) + grade;
  const enter = () => act(() => perform({ enter: { ply, index } }));
  const look = { class: `quiet ${kind}${has_comment ? " commented" : ""}` };
  if (kind === "taken") return button(look, enter, `${ply + 1}. ${name}`);
  return button({ ...look, "aria-label": `Variation ${ply + 1}. ${name}` }, enter, name);
}

/** @param {StudyView} view */
function drawLine(view) {
  const forks = view.forks.map(({ taken, others, unnamed }, ply) => {
    const beside = others.map((branch) => moveButton(view, ply, branch, "other"));
    const showAll = () => act(() => perform({ step: ply }));
    if (unnamed > 0) beside.push(button({ class: "quiet other" }, showAll, `+${unnamed}`));
    return html("li", {}, moveButton(view, ply, taken, "taken"), ...beside);
  });
  const isNew = refill("line", forks, [view.forks, view.height, rows()]);
  part("line")
    .querySelectorAll(".taken")
    .forEach((move, index) => {
      const isLast = index + 1 === view.ply;
      if (isLast && (isNew || move.ariaCurrent !== "true") && move instanceof HTMLElement) {
        part("line").scrollTop = move.offsetTop - part("line").clientHeight / 2;
      }
      move.ariaCurrent = `${isLast}`;
    });
}

/** @type {Layer} */
export const variations = {
  draw() {
    const view = shownStudy();
    if (!view) return;
    drawLine(view);
    enable("promote", !view.is_main_line);
    enable("delete", view.ply > 0);
    const onLine = view.forks[view.ply]?.taken.index;
    return view.next.flatMap(({ point, index }) => {
      const look = `next by-${view.to_move}${index === onLine ? " on-line" : ""}`;
      return point ? { point, look, spoken: "next move", isAdvice: true } : [];
    });
  },
};

/** @param {number} by Goes to the variation so far above or below the last move. */
export async function switchVariation(by) {
  const { forks = [], ply = 0 } = shownStudy() ?? {};
  const fork = forks[ply - 1];
  const index = fork ? fork.taken.index + by : -1;
  if (index >= 0 && index <= fork.others.length + fork.unnamed)
    await perform({ enter: { ply: ply - 1, index } });
}

export function wireVariations() {
  for (const action of ["promote", "delete", "turn", "mirror"]) {
    actOnPress(action === "turn" ? "turn-board" : action, () => perform(action));
  }
  actOnPress("pass", () => perform({ play: null }));
  actOnPress("play-from-here", () => playFrom(shownStudy()?.position ?? {}));
  actOnPress("add-line", async () => {
    const { turns, ply } = view();
    await perform({ follow: { turns: [...turns.slice(0, ply), ...previewed()], ply } });
    endPreview();
  });
}
