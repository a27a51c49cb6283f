// A line that is shown on the board as numbered stones, without being played.

import { onPress, part, setText } from "./dom.js";
import { lineName, opposite } from "./names.js";
import { redraw } from "./screen.js";

/** @import { Layer } from "./screen.js" */
/** @import { Point } from "./views.js" */

/** @type {{title: string, moves: Point[]} | undefined} It starts from the position on the board. */
let line;

export const previewed = () => line?.moves ?? [];

/**
 * @param {string} title
 * @param {Point[]} moves
 */
export function preview(title, moves) {
  line = moves.length > 0 ? { title, moves } : undefined;
  redraw();
  if (line) part("table").scrollIntoView({ block: "nearest" });
}

export const endPreview = () => preview("", []);

/** @type {Layer} */
export const previewLayer = {
  enter: () => (line = undefined),
  hidesAdvice: () => line !== undefined,
  draw(view) {
    part("preview").hidden = !line;
    setText("preview-line", line ? `${line.title}: ${lineName(view, line.moves)}` : "");
    return previewed().map((point, index) => ({
      point,
      look: `ghost by-${index % 2 === 0 ? view.to_move : opposite(view.to_move)}`,
      spoken: `preview ${index + 1}`,
      text: `${index + 1}`,
    }));
  },
};

onPress("end-preview", endPreview);
