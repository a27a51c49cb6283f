// Carries messages to the engine in Web Workers. One answers at once and keeps the desks, and each
// search has another to itself.

import { Outage, failure } from "./errors.js";

/** A search that has been called off for so many milliseconds loses its worker. */
const PATIENCE = 1000;
const MOST_IDLE = 2;
const LASTING_TOKEN = URL.createObjectURL(new Blob());

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
  try {
    return await WebAssembly.compile(await (await fetch("engine_bg.wasm")).arrayBuffer());
  } catch (cause) {
    compiled = undefined;
    throw new Outage("The engine could not be loaded. It needs a browser from mid-2024 or later.", {
      cause,
    });
  }
}

class Engine {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #started = (compiled ??= compile()).then((module) =>
    this.#worker.postMessage({ module, token: LASTING_TOKEN }),
  );
  /** @type {{hear: (bytes: ArrayBuffer) => void, end: () => void, fail: (error: Error) => void}[]} */
  #waiting = [];
  isClosed = false;

  constructor() {
    this.#started.catch((error) => this.close(error));
    this.#worker.addEventListener("error", () => this.close());
    this.#worker.addEventListener("message", ({ data: { bytes, status, cause } }) => {
      if (bytes) this.#waiting[0]?.hear(bytes);
      else if (status >= 500) this.close(failure(status, cause));
      else if (status) this.#waiting[0]?.fail(failure(status, cause));
      else this.#waiting.shift()?.end();
    });
  }

  /**
   * @param {{route: string, body: ArrayBuffer, token?: string}} request
   * @param {(bytes: ArrayBuffer) => void} hear
   * @returns {Promise<void>}
   */
  ask(request, hear) {
    return new Promise((end, fail) => {
      this.#waiting.push({ hear, end, fail });
      this.#started.then(() => this.#worker.postMessage(request), fail);
    });
  }

  /** @param {Error} error For all that is still waiting. */
  close(error = new Outage("The engine has stopped.")) {
    this.isClosed = true;
    this.#worker.terminate();
    for (const { fail } of this.#waiting.splice(0)) fail(error);
  }
}

let clerk = new Engine();
const idle = [new Engine()];

/**
 * @param {string} route
 * @param {ArrayBuffer} body
 */
export async function send(route, body) {
  if (clerk.isClosed) clerk = new Engine();
  let answer = new ArrayBuffer(0);
  await clerk.ask({ route, body }, (bytes) => (answer = bytes));
  return answer;
}

/**
 * @param {string} route
 * @param {ArrayBuffer} body
 * @param {AbortSignal} signal
 * @param {(line: string) => void} hear
 */
export async function stream(route, body, signal, hear) {
  let engine = idle.pop();
  if (!engine || engine.isClosed) engine = new Engine();
  const token = URL.createObjectURL(new Blob());
  let deadline = 0;
  const callOff = () => {
    URL.revokeObjectURL(token);
    deadline = setTimeout(() => engine.close(), PATIENCE);
  };
  signal.addEventListener("abort", callOff);
  try {
    await engine.ask({ route, body, token }, (bytes) => hear(new TextDecoder().decode(bytes)));
  } finally {
    signal.removeEventListener("abort", callOff);
    URL.revokeObjectURL(token);
    clearTimeout(deadline);
    if (idle.length < MOST_IDLE) idle.push(engine);
    else engine.close();
  }
}

// Browsers allow it only over HTTPS and on localhost. Without it the site works, but not offline.
navigator.serviceWorker?.register("offline.js").catch(console.warn);
