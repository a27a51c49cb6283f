// Saving and loading, through the browser's own dialogs.

import { html } from "./dom.js";
import { Refusal, post } from "./server.js";

/** @import { Link } from "./server.js" */

/** The server's limit. It may hang up on a larger body before the browser has read why. */
const MAX_FILE_KIB = 64;

/**
 * @param {Link} link
 * @param {string} name
 */
export async function download(link, name) {
  const href = URL.createObjectURL(await (await post(`save/${name}`, { link })).blob());
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {File} file
 * @returns {Promise<{link: Link, games: number}>}
 */
export async function upload(file) {
  if (file.size > MAX_FILE_KIB * 1024) {
    throw new Refusal(`${file.name} is over the limit of ${MAX_FILE_KIB} KiB.`);
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal(`${file.name} cannot be read.`);
  });
  return (await post(`load/${encodeURIComponent(file.name)}`, bytes)).json();
}
