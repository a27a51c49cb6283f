// The keys that work anywhere on the page.

import { part } from "./dom.js";
import { act } from "./queue.js";
import { switchVariation } from "./variations.js";

/** @type {Record<string, string>} The button that each key presses. */
const BUTTONS = {
  h: "hint",
  u: "undo",
  r: "redo",
  n: "new",
  "[": "back",
  "]": "forward",
  escape: "end-preview",
};
/** @type {Record<string, string>} The same where nothing else has a use for the key. */
const SPARE_KEYS = { arrowleft: "back", arrowright: "forward" };
/** @type {Record<string, number>} */
const VARIATION_KEYS = { ",": -1, ".": 1 };

/** @param {KeyboardEvent} event */
function press(event) {
  const { target, metaKey, ctrlKey, altKey, shiftKey } = event;
  if (!(target instanceof Element) || target.closest("dialog, textarea") || event.defaultPrevented)
    return;
  const key = event.key.toLowerCase();
  // Many keyboards need AltGr for the brackets, which Windows reports as Ctrl and Alt.
  const isChord = metaKey || ctrlKey !== altKey;
  const chord = key === "z" && !altKey ? (shiftKey ? "redo" : "undo") : undefined;
  const id = isChord
    ? chord
    : (BUTTONS[key] ?? (target.matches("select, input") ? undefined : SPARE_KEYS[key]));
  if (!isChord && key in VARIATION_KEYS) act(() => switchVariation(VARIATION_KEYS[key]));
  if (!id || !part(id).checkVisibility()) return;
  // A list would take a letter for the start of an option.
  event.preventDefault();
  if (!event.repeat || id === "back" || id === "forward") part(id).click();
}

export const wireKeys = () => addEventListener("keydown", press);
