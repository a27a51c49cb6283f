// The review of a line: the plot of Black's win rate, and the moves that were faults.

import { Search } from "./backend.js";
import { button, element, html, part, refill, setText, svg } from "./dom.js";
import { Refusal } from "./errors.js";
import { colourName, turnName } from "./names.js";
import { recall, remember, rows } from "./preferences.js";
import { preview } from "./preview.js";
import { act, actOnPress, enqueue } from "./queue.js";
import { modeName, redraw, view } from "./screen.js";
import { keepStudy, perform, shownStudy, studyAnew, studyId } from "./study.js";

/** @import { Layer } from "./screen.js" */
/** @import { Point, Review, StudyView, Verdict } from "./views.js" */

/** The plot's room round its curve, in the units of its view box. */
const PADDING = 5;

const plot = element("plot", SVGSVGElement);
/** @type {Search<Verdict>} */
const search = new Search("page/review");
/** @type {(Review & {start: string}) | undefined} The one under way. The desk keeps a finished one. */
let growing;

const current = () => growing ?? shownStudy()?.review;

/** @param {StudyView} view What a review under way depends on, besides its moves. */
const startOf = ({ link, times_turned }) =>
  `${[studyId(), times_turned, link.size, link.rule, link.black, link.white, link.first]}`;

async function start() {
  if (view().turns.length === 0) throw new Refusal("There are no moves to review.");
  if (modeName() !== "study") await studyAnew({ game: view().link });
  const studied = shownStudy();
  if (!studied) return;
  await keepStudy();
  // One that a reload or another mode cuts short starts again when its study is next shown.
  remember("reviewing", studyId());
  /** @type {Verdict[]} */
  const verdicts = [];
  const review = (growing = { turns: studied.turns, verdicts, start: startOf(studied) });
  const hear = (/** @type {Verdict} */ verdict) => (verdicts.unshift(verdict), redraw());
  search.run({ link: studied.link }, hear).then((hasEnded) =>
    enqueue(async () => {
      if (growing !== review) return;
      growing = undefined;
      remember("reviewing", "");
      if (hasEnded)
        await perform({ review: { turns: review.turns, rule: studied.link.rule, verdicts } });
      else redraw();
    }),
  );
  redraw();
}

/**
 * Goes to a position of the reviewed line, and shows a line from there.
 * @param {number} ply
 * @param {Point[]} line
 */
function visit(ply, title = "", line = []) {
  act(async () => {
    await perform({ visit: { turns: current()?.turns ?? [], ply } });
    preview(title, line);
  });
}

/** @type {(review: Review, ply: number) => number} */
const plotX = ({ turns }, ply) =>
  PADDING + (ply / turns.length) * (plot.viewBox.baseVal.width - 2 * PADDING);

/**
 * @param {Review} review
 * @param {number} now
 */
function drawPlot(review, now) {
  const { width, height } = plot.viewBox.baseVal;
  const spots = review.verdicts.map(({ ply, win_rate, fault }) => {
    return { cx: plotX(review, ply), cy: PADDING + (1 - win_rate) * (height - 2 * PADDING), fault };
  });
  const shapes = [];
  if (spots.length > 0) {
    const left = spots.length > review.turns.length ? 0 : spots[0].cx;
    const curve = spots.map(({ cx, cy }) => `L${cx} ${cy}`).join("");
    const d = `M${left} ${height}V${spots[0].cy}${curve}H${width}V${height}Z`;
    shapes.push(svg("path", { class: "share", d }));
  }
  shapes.push(svg("path", { class: "even", d: `M0 ${height / 2}H${width}` }));
  shapes.push(svg("path", { class: "now", d: `M${plotX(review, now)} 0V${height}` }));
  for (const { cx, cy, fault } of spots) {
    if (fault) shapes.push(svg("circle", { class: fault.mark, cx, cy, r: 3.5 }));
  }
  plot.replaceChildren(...shapes);
}

/**
 * @param {StudyView} view
 * @param {Review} review
 */
function drawFaults(view, { turns, verdicts }) {
  const faults = verdicts.flatMap(({ ply, to_move, fault }) =>
    fault ? { ply, to_move, ...fault } : [],
  );
  const items = faults.map(({ ply, to_move, mark, better, better_line, refutation }) => {
    const text = `${ply + 1}. ${colourName(to_move)} ${turnName(view, turns[ply])}: ${mark.replace("-", " ")}`;
    return html(
      "li",
      {},
      button({ class: `quiet ${mark}` }, () => visit(ply + 1, "Refutation", refutation), text),
      button(
        { class: "quiet" },
        () => visit(ply, "Better", better_line),
        `better ${turnName(view, better)}`,
      ),
    );
  });
  refill("faults", items, [faults, turns, rows()]);
  const found = faults.length === 0 ? "No mistakes found." : "Black's win rate, and the mistakes:";
  setText("review-summary", growing ? "Reviewing…" : found);
}

/** @type {Layer} */
export const reviewLayer = {
  draw() {
    const view = shownStudy();
    if (growing && (!view || startOf(view) !== growing.start)) {
      search.abandon();
      growing = undefined;
    }
    if (view && !growing && recall("reviewing") === studyId()) {
      remember("reviewing", "");
      enqueue(() => shownStudy()?.turns.length && start());
    }
    const review = current();
    part("review").hidden = !review;
    if (!view || !review) return;
    const parting = view.turns.findIndex((turn, ply) => `${turn}` !== `${review.turns[ply]}`);
    const now = parting < 0 ? view.ply : Math.min(parting, view.ply);
    drawPlot(review, now);
    drawFaults(view, review);
    const fault = review.verdicts.find((verdict) => verdict.ply === now)?.fault;
    const point = review.turns[now];
    if (now < view.ply || !fault || !point) return;
    return [
      { point, look: "fault", spoken: `played next, ${fault.mark.replace("-", " ")}` },
      { point: fault.better, look: "better", spoken: "better move" },
    ];
  },
};

export function wireReview() {
  actOnPress("start-review", start);
  plot.addEventListener("click", ({ clientX }) => {
    const [review, { left, width }] = [current(), plot.getBoundingClientRect()];
    const x = ((clientX - left) / width) * plot.viewBox.baseVal.width;
    if (review) visit(Math.max(0, Math.round((x - PADDING) / (plotX(review, 1) - PADDING))));
  });
}
