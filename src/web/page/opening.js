// The step of an opening rule that is due, with a button for each thing that may be chosen.

import { button, part, refill, setText } from "./dom.js";

/** @import { Mark } from "./board.js" */
/** @import { GameView } from "./views.js" */

/**
 * @param {GameView} view
 * @param {(word: string) => void} onChoose
 * @returns {Mark[]}
 */
export function drawOpening({ explanation, options, zone, offers }, onChoose) {
  setText("step", explanation ?? "");
  part("procedure").hidden = !explanation && options.length === 0;
  const buttons = options.map(({ word, label }) =>
    button({ class: "small" }, () => onChoose(word), label),
  );
  refill("options", buttons, options);
  return [
    ...zone.map((point) => ({ point, look: "zone", spoken: "allowed" })),
    ...offers.map((point) => ({ point, look: "offer", spoken: "offered", text: "5" })),
  ];
}
