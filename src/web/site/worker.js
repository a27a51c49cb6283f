// Runs the engine off the page's thread. The first message is its compiled module, and each later
// one a request, whose answer ends with an empty message.

import start, { answer } from "./engine.js";
import { refuse, tryLooking, watch } from "./host.js";

/** @type {Promise<unknown> | undefined} */
let started;

addEventListener("message", async ({ data }) => {
  if (!started) {
    started = start({ module_or_path: data.module });
    tryLooking(data.token);
    return;
  }
  try {
    await started;
    watch(data.token);
    answer(data.route, new Uint8Array(data.body));
  } catch (error) {
    refuse(500, `The engine failed, perhaps for want of memory (${error}).`);
  }
  postMessage({});
});
