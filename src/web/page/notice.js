// Short messages: news under the status, and banners that stay on the screen wherever it is scrolled.

import { onPress, part, setText } from "./dom.js";
import { Outage, Refusal } from "./errors.js";

/** @param {string} text */
export const tell = (text) => setText("notice", text);

/** @param {string} text */
export function warn(text) {
  setText("complaint-text", text);
  // Outside an open dialog it could be seen, but neither pressed nor heard.
  (document.querySelector("dialog[open]") ?? document.body).append(part("complaint"));
  part("complaint").hidden = false;
}

export function dismiss() {
  part("complaint").hidden = true;
}

/** @param {unknown} error */
export function complain(error) {
  if (error instanceof Outage) beginOutage(error.message);
  else if (error instanceof Refusal) warn(error.message);
  else reportError(error);
}

/** @param {string} cause */
export function beginOutage(cause) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  setText("trouble-text", cause);
  part("trouble").hidden = false;
}

export function endOutage() {
  part("trouble").hidden = true;
}

onPress("dismiss", dismiss);
