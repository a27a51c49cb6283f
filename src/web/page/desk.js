// The back end's desk for this tab. It may be forgotten at any time, and is then restored.

import { ask, askForFile } from "./backend.js";
import { Gone } from "./errors.js";
import { complain } from "./notice.js";
import { freshId, storeBook, storedBook } from "./shelf.js";

/** @import { StudyView } from "./views.js" */

const DESK = `page/desk/${freshId()}`;

/** Of the stored book that the desk has. */
let bookStamp = "";
/** @type {() => object} What the desk would be opened from. */
let source = () => ({ line: {} });

/** @param {() => object} present */
export const restoreFrom = (present) => (source = present);

/**
 * Gives the desk the stored book, unless it has that. Another tab may have changed it.
 * @param {StudyView} view The desk's.
 * @returns {Promise<StudyView>}
 */
export async function withStoredBook(view) {
  // A study can do without it, and storing the study tells if the storage is broken.
  const book = await storedBook().catch(console.warn);
  if (book ? view.book && book.stamp === bookStamp : !bookStamp) return view;
  const next = await (book
    ? ask(`${DESK}/read-book/${encodeURIComponent(book.name)}`, book.bytes)
    : ask(`${DESK}/act`, "close_book"));
  bookStamp = book?.stamp ?? "";
  return next;
}

/** @param {{name: string, bytes: ArrayBuffer, isChanged: boolean} | undefined} book The desk's. */
export async function keepBook(book) {
  const stamp = book ? freshId() : "";
  await storeBook(book && { ...book, stamp });
  bookStamp = stamp;
}

/** @type {(view: StudyView) => Promise<StudyView>} A book that cannot be read does not bar a study. */
const furnished = (view) => withStoredBook(view).catch((error) => (complain(error), view));

/** @param {object} from */
export const openDesk = async (from) => furnished(await ask(`${DESK}/open`, from));

/**
 * Puts a file's game on the desk, or else lists its games.
 * @param {(string | number)[]} how The rows, the usual size and rule, the game, and the file's name.
 * @param {ArrayBuffer} bytes
 */
export async function readOntoDesk(how, bytes) {
  const answer = await ask(`${DESK}/read/${how.map(encodeURIComponent).join("/")}`, bytes);
  return answer.view ? { ...answer, view: await furnished(answer.view) } : answer;
}

/**
 * @param {string} route
 * @param {unknown} [body]
 */
export async function askDesk(route, body) {
  try {
    return await askForFile(`${DESK}/${route}`, body);
  } catch (error) {
    if (!(error instanceof Gone)) throw error;
    await openDesk(source());
    return askForFile(`${DESK}/${route}`, body);
  }
}
