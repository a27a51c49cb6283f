// The controls that the modes share: the status, the settings, the stepper, undo and redo.

import { enable, input, list, part, setText } from "./dom.js";
import { colourName, opposite, turnName } from "./names.js";
import { act, actOnPress } from "./queue.js";
import { mode, redraw, view } from "./screen.js";

/** @import { Layer } from "./screen.js" */
/** @import { View } from "./views.js" */

/** Each is the id of a list and a field of the link. */
export const PLAYER_SETTINGS = ["opponent", "colour", "level"];
const BOARD_SETTINGS = ["size", "rule", "opening"];
const SIDES = [9, 11, 13, 15, 17, 19, 20, 25, 30];

/** @param {View} view */
function drawSettings({ link, width, height }) {
  const sizes = [...new Set([...SIDES.map((side) => `${side}x${side}`), `${width}x${height}`])];
  if (`${sizes}` !== `${Array.from(list("size").options, (option) => option.value)}`) {
    list("size").replaceChildren(...sizes.map((size) => new Option(size.replace("x", "×"), size)));
  }
  for (const name of [...PLAYER_SETTINGS, ...BOARD_SETTINGS]) {
    // Setting it would close a list that the player has open.
    if (list(name).dataset.shown === `${link[name]}`) continue;
    list(name).dataset.shown = `${link[name]}`;
    list(name).value = link[name] ?? "";
  }
  for (const field of document.querySelectorAll(".against-computer")) {
    field.toggleAttribute("hidden", link.opponent !== "computer");
  }
}

/** @type {Layer} */
export const controls = {
  draw(view) {
    const { ply, turns, outcome } = view;
    drawSettings(view);
    part("turn-stone").className = `stone ${outcome ?? view.decider ?? view.to_move}`;
    part("turn").classList.toggle("thinking", Boolean(view.awaits_reply));
    part("turn").classList.toggle("over", outcome !== null);
    setText("opening-name", view.opening ?? "");
    setText("counter", `${ply} of ${turns.length}`);
    input("ply").max = `${turns.length}`;
    // Under a finger it runs ahead of the board.
    if (!input("ply").matches(":active")) input("ply").value = `${ply}`;
    enable("hint", !outcome);
    enable("start-review", turns.length > 0);
    for (const id of ["to-start", "back"]) enable(id, ply > 0);
    for (const id of ["forward", "to-end"]) enable(id, ply < turns.length);
  },
};

/** @param {View} view */
export function lastMoveNews(view) {
  const last = view.turns[view.ply - 1];
  if (view.news || last === undefined) return view.news ?? "";
  const mover = colourName(opposite(view.to_move));
  return last ? `${mover} played ${turnName(view, last)}.` : `${mover} passed.`;
}

/**
 * @param {string} name A setting's.
 * @param {(value: string) => Promise<void>} apply
 */
export function onSetting(name, apply) {
  list(name).addEventListener("change", () => {
    const { value } = list(name);
    act(() =>
      apply(value).finally(() => {
        // One that was not accepted springs back.
        delete list(name).dataset.shown;
        redraw();
      }),
    );
  });
}

/** @param {(ply: number) => number} target */
async function step(target) {
  const { ply, turns } = view();
  const wanted = Math.max(0, Math.min(target(ply), turns.length));
  if (wanted !== ply) await mode().step(wanted);
}

export function wireControls() {
  for (const name of BOARD_SETTINGS)
    onSetting(name, (value) => mode().begin({ [name]: value || null }));
  actOnPress("undo", () => mode().undo());
  actOnPress("redo", () => mode().redo());
  actOnPress("new", () => mode().begin({}));
  actOnPress("to-start", () => step(() => 0));
  actOnPress("back", () => step((ply) => ply - 1));
  actOnPress("forward", () => step((ply) => ply + 1));
  actOnPress("to-end", () => step(() => Infinity));
  let slidTo = 0;
  input("ply").addEventListener("input", () => {
    // Read when its turn comes, so that a fast drag skips the moves on its way.
    slidTo = input("ply").valueAsNumber;
    act(() => step(() => slidTo));
  });
}
