// The studies and the book that the browser keeps, in IndexedDB.

import { Refusal } from "./errors.js";

/** @import { Link } from "./views.js" */
/**
 * What is listed of a study. `stamp` is new with each write, `name` is its file's, and `title`
 * names the players.
 * @typedef {{id: string, stamp: string, name: string, title: string, link: Link, moves: number, time: number}} Card
 */
/** @typedef {{stamp: string, name: string, bytes: ArrayBuffer, isChanged: boolean}} StoredBook */

export const freshId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });

/** @type {Promise<IDBDatabase> | undefined} */
let database;

async function connect() {
  const request = indexedDB.open("quinta", 1);
  request.addEventListener("upgradeneeded", () => {
    request.result.createObjectStore("cards", { keyPath: "id" });
    request.result.createObjectStore("contents");
  });
  return result(request);
}

/**
 * Resolves when all is on the disk.
 * @template T
 * @param {(cards: IDBObjectStore, contents: IDBObjectStore) => Promise<T>} work
 */
async function transact(work) {
  try {
    const transaction = (await (database ??= connect())).transaction(
      ["cards", "contents"],
      "readwrite",
    );
    const done = new Promise((resolve, reject) => {
      transaction.addEventListener("complete", resolve);
      transaction.addEventListener("abort", () => reject(transaction.error));
    });
    const found = work(transaction.objectStore("cards"), transaction.objectStore("contents"));
    return (await Promise.all([found, done]))[0];
  } catch (cause) {
    throw new Refusal(`The browser's storage failed, so save your work as a file. (${cause})`, {
      cause,
    });
  }
}

/**
 * If another tab has written the study since `stamp`, both stay, and this one gets a new id.
 * @param {Omit<Card, "time">} card
 * @param {ArrayBuffer} snapshot
 */
export const storeStudy = (card, snapshot) =>
  transact(async (cards, contents) => {
    /** @type {Card | undefined} */
    const old = await result(cards.get(card.id));
    const id = old && old.stamp !== card.stamp ? freshId() : card.id;
    const stored = { ...card, id, stamp: freshId(), time: Date.now() };
    cards.put(stored);
    contents.put(new TextDecoder().decode(snapshot), `study ${id}`);
    return stored;
  });

/** @type {(id: string) => Promise<[Card | undefined, string | undefined]>} The card and the snapshot. */
export const storedStudy = (id) =>
  transact((cards, contents) =>
    Promise.all([result(cards.get(id)), result(contents.get(`study ${id}`))]),
  );

/** @type {() => Promise<Card[]>} The latest first. */
export const storedCards = async () =>
  (await transact((cards) => result(cards.getAll()))).sort((one, other) => other.time - one.time);

/** @param {string} id */
export const removeStudy = (id) =>
  transact(async (cards, contents) => [cards.delete(id), contents.delete(`study ${id}`)]);

/** @param {StoredBook | undefined} book */
export const storeBook = (book) => transact((_, contents) => result(contents.put(book, "book")));

/** @type {() => Promise<StoredBook | undefined>} */
export const storedBook = () => transact((_, contents) => result(contents.get("book")));
