// Carries messages to `quinta serve`. The static site has another file in this one's place.

import { Outage, failure } from "./errors.js";
import { beginOutage, endOutage } from "./notice.js";

/** While an answer is due, the server must show life so often, in milliseconds. */
const PULSE = 1500;

/** @returns {never} */
function lostContact() {
  throw new Outage("The server is gone. Run “quinta serve” again; nothing is lost.");
}

/**
 * A paused server keeps its connections open, so only its silence gives it away.
 * @template T
 * @param {() => Promise<T>} request
 */
async function whileWatching(request) {
  let [isWaiting, isSilent] = [true, false];
  const feelPulse = async () => {
    const signal = AbortSignal.timeout(PULSE);
    const isAlive = await fetch("icon.svg", { method: "HEAD", signal }).then(Boolean, () => false);
    if (!isWaiting || isSilent !== isAlive) return;
    isSilent = !isAlive;
    if (isSilent) beginOutage("The server does not answer. Is “quinta serve” paused?");
    else endOutage();
  };
  const timer = setInterval(feelPulse, PULSE);
  try {
    return await request();
  } finally {
    isWaiting = false;
    clearInterval(timer);
    if (isSilent) endOutage();
  }
}

/**
 * @param {string} route
 * @param {ArrayBuffer} body
 * @param {AbortSignal} [signal]
 */
async function post(route, body, signal) {
  const response = await fetch(`api/${route}`, { method: "POST", body, signal }).catch(lostContact);
  if (response.ok) return response;
  throw failure(response.status, await response.text().catch(lostContact));
}

/**
 * @param {string} route
 * @param {ArrayBuffer} body
 */
export function send(route, body) {
  return whileWatching(async () => (await post(route, body)).arrayBuffer().catch(lostContact));
}

/**
 * @param {string} route
 * @param {ArrayBuffer} body
 * @param {AbortSignal} signal
 * @param {(line: string) => void} hear
 */
export function stream(route, body, signal, hear) {
  return whileWatching(async () => {
    const bytes = (await post(route, body, signal)).body ?? lostContact();
    const reader = bytes.pipeThrough(new TextDecoderStream()).getReader();
    for (let unfinished = ""; ;) {
      const { done, value } = await reader.read().catch(lostContact);
      if (done) return;
      const lines = (unfinished + value).split("\n");
      unfinished = lines.pop() ?? "";
      lines.forEach(hear);
    }
  });
}
