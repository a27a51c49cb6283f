// What the page calls points and sides.

import { rows } from "./preferences.js";

/** @import { Colour, Point, Turn } from "./views.js" */
/** @typedef {{width: number, height: number}} Size */

/** @param {Size} size */
const hasLetters = ({ width, height }) => Math.max(width, height) <= 26;

/**
 * A point's column and row: `h` and `8`, or the protocol's numbers where letters run out.
 * @param {Size} size
 * @param {Point} point
 */
export function coordinates(size, [x, y]) {
  if (!hasLetters(size)) return [`${x}`, `${y}`];
  return [String.fromCharCode(97 + x), `${rows() === "top" ? y + 1 : size.height - y}`];
}

/**
 * @param {Size} size
 * @param {Turn} turn
 */
export function turnName(size, turn) {
  return turn ? coordinates(size, turn).join(hasLetters(size) ? "" : ",") : "pass";
}

/** @type {(size: Size, turns: Turn[]) => string} */
export const lineName = (size, turns) => turns.map((turn) => turnName(size, turn)).join(" ");

/** @param {Colour} colour */
export const colourName = (colour) => (colour === "black" ? "Black" : "White");

/** @param {Colour} colour */
export const opposite = (colour) => (colour === "black" ? "white" : "black");
