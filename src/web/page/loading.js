// The ways in: a file that is chosen or dropped, pasted text, and the studies that the browser keeps.

import { openBook } from "./book.js";
import { readOntoDesk } from "./desk.js";
import { button, dialog, element, html, input, list, onPress, part, setText } from "./dom.js";
import { Refusal } from "./errors.js";
import { tell, warn } from "./notice.js";
import { rows } from "./preferences.js";
import { act, actOnPress } from "./queue.js";
import { view } from "./screen.js";
import { removeStudy, storedCards } from "./shelf.js";
import { beginStudy, openStudy } from "./study.js";

/** @import { Card } from "./shelf.js" */

/** The back end's limit. A larger file is not even read. */
const MAX_FILE_MB = 128;
/** So many games of a collection are listed at once. */
const MOST_LISTED = 200;

/**
 * @param {string} name
 * @param {ArrayBuffer} bytes
 * @param {number} [game] Of a collection, from 0.
 */
async function load(name, bytes, game) {
  const { size, rule } = view().link;
  const how = [rows(), `${size}`, `${rule}`, game ?? "any", name.toWellFormed()];
  const { games, view: opened, warnings, is_rule_assumed } = await readOntoDesk(how, bytes);
  dialog("open-dialog").close();
  if (games) return offerGames(name, games, (chosen) => act(() => load(name, bytes, chosen)));
  dialog("games-dialog").close();
  await beginStudy(opened, game === undefined ? name : `${name}, game ${game + 1}`);
  const assumed = ` It names no rule; ${list("rule").selectedOptions[0]?.text} is assumed.`;
  tell(`Opened ${name}.${is_rule_assumed ? assumed : ""}`);
  if (warnings.length > 0) warn(`${name} is open, but: ${warnings.join("; ")}`);
}

/**
 * @param {string} name
 * @param {{title: string, is_broken: boolean}[]} games
 * @param {(game: number) => void} choose
 */
function offerGames(name, games, choose) {
  const numbered = games.map((game, index) => ({
    ...game,
    index,
    title: `${index + 1}. ${game.title}`,
  }));
  const filter = () => {
    const words = input("game-filter").value.toLowerCase().split(" ");
    const matches = numbered.filter(({ title }) =>
      words.every((word) => title.toLowerCase().includes(word)),
    );
    const items = matches.slice(0, MOST_LISTED).map(({ title, index, is_broken }) => {
      return html(
        "li",
        {},
        button({ class: is_broken ? "quiet broken" : "quiet" }, () => choose(index), title),
      );
    });
    part("games").replaceChildren(...items);
    setText("games-count", `${items.length} of the ${games.length} games in ${name}`);
  };
  input("game-filter").value = "";
  input("game-filter").oninput = filter;
  filter();
  dialog("games-dialog").showModal();
  part("other-game").hidden = false;
}

/** @param {File} file */
async function loadFile(file) {
  if (file.size > MAX_FILE_MB * 2 ** 20) {
    throw new Refusal(`${file.name} is larger than the limit of ${MAX_FILE_MB} MB.`);
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal(`${file.name} cannot be read.`);
  });
  if (!/\.db$/i.test(file.name)) return load(file.name, bytes);
  await openBook(file.name, bytes);
  dialog("open-dialog").close();
}

/** @param {string} text */
const loadText = (text) => load("the pasted text", new TextEncoder().encode(text).buffer);

/** @param {DataTransfer | null} data */
function loadTransfer(data) {
  const [file, text] = [data?.files[0], data?.getData("text")];
  if (file) act(() => loadFile(file));
  else if (text) act(() => loadText(text));
}

/** @param {Card} card */
function cardItem({ id, name: file, title, link, moves, time }) {
  const name = [file, title].filter(Boolean).join(" · ") || `A study on ${link.size}`;
  const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const open = async () => (
    await openStudy({ ...link, study: id }, true),
    dialog("open-dialog").close()
  );
  const remove = async () =>
    confirm(`Remove “${name}” for good?`) && (await removeStudy(id), listStudies());
  return html(
    "li",
    {},
    button(
      { class: "quiet" },
      () => act(open),
      html("span", {}, name),
      html("span", { class: "muted" }, `${moves} ${moves === 1 ? "move" : "moves"} · ${when}`),
    ),
    button({ class: "quiet icon", "aria-label": `Remove ${name}` }, () => act(remove), "✕"),
  );
}

async function listStudies() {
  const cards = await storedCards();
  part("studies").replaceChildren(...cards.map(cardItem));
  part("stored").hidden = cards.length === 0;
}

/** @param {Event} event */
const isInText = ({ target }) =>
  target instanceof Element && target.matches("textarea, [type=search]");

export function wireLoading() {
  actOnPress("open", () => (dialog("open-dialog").showModal(), listStudies()));
  actOnPress("open-text", () => loadText(element("pasted", HTMLTextAreaElement).value));
  onPress("choose-file", () => input("file").click());
  onPress("other-game", () => (dialog("open-dialog").close(), dialog("games-dialog").showModal()));
  input("file").addEventListener("change", () => {
    const file = input("file").files?.[0];
    if (file) act(() => loadFile(file));
    input("file").value = "";
  });
  addEventListener("paste", (event) => isInText(event) || loadTransfer(event.clipboardData));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (isInText(event) && !event.dataTransfer?.files.length) return;
    event.preventDefault();
    loadTransfer(event.dataTransfer);
  });
}
