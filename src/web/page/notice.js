// Short messages: news and refusals under the status, and a banner while the server is gone.

import { part, setText } from "./dom.js";
import { Outage, Refusal } from "./server.js";

/** @param {string} text */
export function tell(text) {
  setText("notice", text);
  part("notice").className = "";
}

/** @param {unknown} error */
export function complain(error) {
  if (error instanceof Refusal) {
    tell(error.message);
    part("notice").className = "refusal";
  } else if (error instanceof Outage) {
    setText("trouble-text", error.message);
    part("trouble").hidden = false;
  } else {
    reportError(error);
  }
}

export function endOutage() {
  part("trouble").hidden = true;
}
