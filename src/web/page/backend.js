// Asks Quinta, wherever it runs.

import { complain } from "./notice.js";
import { rows } from "./preferences.js";
import { send, stream } from "./transport.js";

/** @import { GameView, Link, Point } from "./views.js" */

/** @param {unknown} body A file goes as it is, and anything else as JSON. */
const packed = (body) =>
  body instanceof ArrayBuffer ? body : new TextEncoder().encode(JSON.stringify(body)).buffer;

/** @type {(route: string, body?: unknown) => Promise<ArrayBuffer>} */
export const askForFile = (route, body = null) => send(route, packed(body));

/** @type {(route: string, body?: unknown) => Promise<any>} */
export const ask = async (route, body) =>
  JSON.parse(new TextDecoder().decode(await askForFile(route, body)));

/**
 * @param {Link} link
 * @param {{play: Point} | {choose: string} | "takeback" | "new"} [action]
 * @returns {Promise<GameView>}
 */
export const askGame = (link, action) => ask("game", { link, action, rows: rows() });

/**
 * One kind of search, of which at most one runs. An abandoned search is never heard from again,
 * and the back end stops it.
 * @template Finding
 */
export class Search {
  #route;
  /** @type {AbortController | undefined} */
  #running;

  /** @param {string} route */
  constructor(route) {
    this.#route = route;
  }

  get isRunning() {
    return this.#running !== undefined;
  }

  abandon() {
    this.#running?.abort();
    this.#running = undefined;
  }

  /**
   * Resolves to whether the search came to its end. A failure is shown to the player.
   * @param {object} request
   * @param {(finding: Finding) => void} hear
   */
  async run(request, hear) {
    this.abandon();
    const running = (this.#running = new AbortController());
    const { signal } = running;
    try {
      await stream(
        this.#route,
        packed(request),
        signal,
        (line) => signal.aborted || hear(JSON.parse(line)),
      );
      return !signal.aborted;
    } catch (error) {
      if (!signal.aborted) complain(error);
      return false;
    } finally {
      if (this.#running === running) this.#running = undefined;
    }
  }

  /**
   * The one finding of a search, unless it fails or is abandoned.
   * @param {object} request
   */
  async find(request) {
    /** @type {Finding[]} */
    const found = [];
    return (await this.run(request, (finding) => found.push(finding))) ? found.at(-1) : undefined;
  }
}
