// Keeps what is on the board, and the overlays that are switched on, after the # of the page's address.

import { input } from "./dom.js";
import { remember } from "./preferences.js";

/** @import { Link } from "./views.js" */

export const OVERLAYS = ["analysis", "heat", "threats"];

/** @param {string} name */
export const isOn = (name) => input(`show-${name}`).checked;

/**
 * @param {string} address From its #.
 * @returns {Link}
 */
export const fieldsOf = (address) => Object.fromEntries(new URLSearchParams(address.slice(1)));

/** @param {Link} fields */
export function addressOf(fields) {
  const filled = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return `#${new URLSearchParams(filled)}`.replaceAll("%2C", ",");
}

/**
 * A new tab starts from the address that was written last.
 * @param {Link} fields
 * @param {boolean} keepsOld Whether the browser's Back button returns to the present address.
 */
export function writeAddress(fields, keepsOld = false) {
  const address = addressOf({ ...fields, show: OVERLAYS.filter(isOn).join(" ") });
  remember("address", address);
  if (address === location.hash) return;
  try {
    history[keepsOld ? "pushState" : "replaceState"](null, "", address);
  } catch (error) {
    // Some browsers refuse a long run of quick changes.
    console.warn(error);
  }
}
