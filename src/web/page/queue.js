// The order of the player's actions.

import { part } from "./dom.js";
import { complain } from "./notice.js";

let queue = Promise.resolve();
let waiting = 0;

/**
 * Runs `task` after those before it, so that quick taps each build on the one before.
 * @param {() => Promise<void> | void} task
 */
export function enqueue(task) {
  waiting += 1;
  part("points").ariaBusy = "true";
  queue = queue
    .then(task)
    .catch(complain)
    .then(() => {
      waiting -= 1;
      part("points").ariaBusy = `${waiting > 0}`;
    });
}
