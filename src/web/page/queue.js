// The order of the player's actions.

import { onPress, part } from "./dom.js";
import { complain, dismiss } from "./notice.js";

let queue = Promise.resolve();
let waiting = 0;

/**
 * Runs `task` after those before it, so that quick taps each build on the one before.
 * @param {() => unknown} task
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

/**
 * The same for a task that the player has set, which ends the complaint about the one before.
 * @param {() => unknown} task
 */
export function act(task) {
  dismiss();
  enqueue(task);
}

/**
 * @param {string} id A button's.
 * @param {() => unknown} task
 */
export const actOnPress = (id, task) => onPress(id, () => act(task));
