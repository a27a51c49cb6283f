// What the engine calls in its worker.

/** How long a search runs between two looks at its token, in milliseconds. */
const LOOK_INTERVAL = 25;

let token = "";
let canLook = false;
let nextLook = 0;

/**
 * A busy worker hears no messages, and shared memory needs headers that static hosts do not send.
 * So the page stops a search by revoking a blob's URL, which the worker can try at any time.
 * @param {string} url
 */
export function watch(url) {
  token = url;
  nextLook = performance.now() + LOOK_INTERVAL;
}

/** @param {string} url */
function isValid(url) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

/**
 * A host's security policy may forbid blobs. A search is then stopped by ending its worker.
 * @param {string} url One that the page never revokes.
 */
export function tryLooking(url) {
  canLook = isValid(url);
}

export function isCalledOff() {
  if (canLook && token && performance.now() >= nextLook) watch(isValid(token) ? token : "");
  return !token;
}

/** @param {Uint8Array} bytes They lie in the engine's memory. */
export function deliver(bytes) {
  const { buffer } = bytes.slice();
  postMessage({ bytes: buffer }, [buffer]);
}

/**
 * @param {number} status
 * @param {string} cause
 */
export function refuse(status, cause) {
  postMessage({ status, cause });
}
