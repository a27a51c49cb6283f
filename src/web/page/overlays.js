// What can be switched on over the board: the heat map, threats and move numbers.

import { OVERLAYS, fieldsOf, isOn, writeAddress } from "./address.js";
import { element, input, part, setText } from "./dom.js";
import { colourName } from "./names.js";
import { recall, remember, rows } from "./preferences.js";
import { act } from "./queue.js";
import { mode, redraw } from "./screen.js";

/** @import { Mark } from "./board.js" */
/** @import { Layer } from "./screen.js" */
/** @import { View } from "./views.js" */

/** @type {Record<string, string>} */
const THREAT_SIGNS = { five: "5", "open four": "4", "four-three": "4·3", "double three": "3·3" };

/** @type {(view: View) => Mark[]} */
function heatMarks({ heat }) {
  const totals = heat?.totals ?? [];
  const hottest = Math.max(...totals.map(([, total]) => total));
  return totals.map(([point, total]) => {
    const text = total.toFixed(0);
    return {
      point,
      look: "heat",
      spoken: `${text} points`,
      text,
      heat: total / hottest,
      isAdvice: true,
    };
  });
}

/** @type {(view: View) => Mark[]} */
const threatMarks = ({ threats }) =>
  threats.toReversed().map(([colour, kind, point]) => ({
    point,
    look: `threat by-${colour}`,
    spoken: `${kind} for ${colour}`,
    text: THREAT_SIGNS[kind],
    isAdvice: true,
  }));

/** @type {(view: View) => Mark[]} */
const numberMarks = ({ turns, ply }) =>
  turns
    .slice(0, ply)
    .flatMap((point, index) =>
      point ? { point, look: "numbered", spoken: `move ${index + 1}`, text: `${index + 1}` } : [],
    );

/** @type {Layer} */
export const overlays = {
  draw(view) {
    const { heat, to_move } = view;
    part("aggression").hidden = !isOn("heat");
    const worth = `Each point's worth to ${colourName(to_move)}, at aggression ${heat?.aggression.toFixed(2)}.`;
    setText("aggression", heat ? worth : "The game is over.");
    return [
      ...(isOn("heat") ? heatMarks(view) : []),
      ...(isOn("threats") ? threatMarks(view) : []),
      ...(isOn("numbers") ? numberMarks(view) : []),
    ];
  },
};

/** @param {string} show The address's field. */
export function switchOn(show) {
  for (const name of OVERLAYS) input(`show-${name}`).checked = show.split(" ").includes(name);
  if (isOn("heat") || isOn("threats")) element("looks", HTMLDetailsElement).open = true;
}

export function wireOverlays() {
  for (const name of OVERLAYS) {
    input(`show-${name}`).addEventListener("change", () => {
      writeAddress(fieldsOf(location.hash));
      redraw();
    });
  }
  input("show-numbers").checked = recall("numbers") === "on";
  input("show-numbers").addEventListener("change", () => {
    remember("numbers", isOn("numbers") ? "on" : "");
    redraw();
  });
  input("rows-from-top").checked = rows() === "top";
  input("rows-from-top").addEventListener("change", () => {
    remember("rows", input("rows-from-top").checked ? "top" : "bottom");
    act(() => mode().resume());
  });
}
