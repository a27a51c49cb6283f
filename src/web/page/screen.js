// The view that is on the screen, the mode that it belongs to, and the layers that draw it.

import { Board } from "./board.js";
import { part } from "./dom.js";
import { Refusal } from "./errors.js";
import { endOutage } from "./notice.js";
import { act } from "./queue.js";

/** @import { Mark } from "./board.js" */
/** @import { Link, Point, View } from "./views.js" */
/**
 * What the shared controls do in Play, Study or Puzzles.
 * @typedef {object} Mode
 * @property {string} name
 * @property {(point: Point) => Promise<void>} tap
 * @property {(ply: number) => Promise<void>} step
 * @property {(changes: Link) => Promise<void>} begin A new game or board, with these settings.
 * @property {() => Promise<void>} undo
 * @property {() => Promise<void>} redo
 * @property {() => Promise<void>} resume Shows what the mode showed last.
 * @property {() => void} [leave]
 */
/**
 * @typedef {object} Layer
 * @property {(view: View) => void} [enter] Is told when another position comes.
 * @property {(view: View) => Mark[] | void} draw Draws its own parts, and gives its marks.
 * @property {() => boolean} [hidesAdvice] Whether its marks need the empty points to themselves.
 */

export const board = new Board((point) => act(() => mode().tap(point)));

/** @type {Layer[]} Where marks compete for a point, the later layer wins. */
export const layers = [];

/** @type {{view: View, mode: Mode} | undefined} Unset until the back end has answered once. */
let shown;

const present = () => {
  if (shown) return shown;
  throw new Refusal("Quinta has not started yet.");
};
export const view = () => present().view;
export const mode = () => present().mode;
export const modeName = () => shown?.mode.name;

/** @param {View} view */
const identity = ({ link, black, white, to_move, outcome, awaits_reply }) =>
  JSON.stringify([link.size, link.rule, black, white, to_move, outcome, Boolean(awaits_reply)]);

/**
 * @param {Mode} mode
 * @param {View} view
 */
export function show(mode, view) {
  const before = shown;
  shown = { view, mode };
  endOutage();
  if (before?.mode !== mode) {
    before?.mode.leave?.();
    document.body.dataset.mode = mode.name;
    for (const tab of part("modes").children) tab.ariaPressed = `${tab.id === `to-${mode.name}`}`;
  }
  if (before?.mode !== mode || identity(before.view) !== identity(view)) {
    for (const layer of layers) layer.enter?.(view);
  }
  redraw();
}

export function redraw() {
  if (!shown) return;
  const { view } = shown;
  const marks = layers.flatMap((layer) => layer.draw(view) ?? []);
  const hidesAdvice = layers.some((layer) => layer.hidesAdvice?.());
  board.draw(view, hidesAdvice ? marks.filter((mark) => !mark.isAdvice) : marks);
}
