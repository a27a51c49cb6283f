// Keeps the game, and the overlays that are switched on, after the # of the page's address.

/** @import { Link } from "./server.js" */

export function readAddress() {
  const { show = "", ...link } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  return { link, overlays: show.split(" ") };
}

/**
 * @param {Link} link
 * @param {string[]} overlays
 * @param {boolean} keepsOld Whether the browser's Back button returns to the present address.
 */
export function writeAddress(link, overlays, keepsOld) {
  const fields = new URLSearchParams();
  for (const [name, value] of Object.entries({ ...link, show: overlays.join(" ") })) {
    if (value) fields.set(name, value);
  }
  const address = `#${fields}`.replaceAll("%2C", ",");
  if (address !== location.hash)
    history[keepsOld ? "pushState" : "replaceState"](null, "", address);
}

/**
 * Whether two links tell the same game, whoever plays it and whichever move is shown.
 * @param {Link} one
 * @param {Link} other
 */
export function isSameGame(one, other) {
  const fields = ["size", "rule", "black", "white", "first", "moves"];
  return fields.every((field) => one[field] === other[field]);
}
