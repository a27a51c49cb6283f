// The ways out: files in every format, and moves, a link or a picture on the clipboard.

import { addressOf } from "./address.js";
import { askForFile } from "./backend.js";
import { askDesk } from "./desk.js";
import { dialog, html, input, list, onPress, setText } from "./dom.js";
import { Refusal } from "./errors.js";
import { complain, dismiss } from "./notice.js";
import { rows } from "./preferences.js";
import { actOnPress } from "./queue.js";
import { modeName, view } from "./screen.js";
import { freshId } from "./shelf.js";
import { studyName } from "./study.js";

/** A game is put here to be written, so that the study's desk stays as it is. */
const SPARE_DESK = `page/desk/${freshId()}`;

/** @type {Record<string, string[]>} What each format would leave out. */
let drops = {};

/**
 * @param {string} name
 * @param {ArrayBuffer} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} route Of the desk that holds what is on the screen. */
async function written(route) {
  if (modeName() === "study") return askDesk(route, { rows: rows() });
  await askForFile(`${SPARE_DESK}/open`, { game: view().link });
  return askForFile(`${SPARE_DESK}/${route}`, { rows: rows() });
}

/** The name and the format of the file that is being studied, or else the usual ones. */
function origin() {
  const parts =
    modeName() === "study" ? /^(.+)\.(sgf|lib|psq|rec|pos|txt)$/i.exec(studyName()) : null;
  return { stem: parts?.[1] ?? "quinta", extension: parts?.[2].toLowerCase() ?? "sgf" };
}

function drawDrops() {
  const lost = drops[list("format").value] ?? [];
  setText("drops", lost.length > 0 ? `This leaves out ${lost.join(", ")}.` : "");
}

async function offer() {
  const offered = JSON.parse(new TextDecoder().decode(await written("offer")));
  drops = offered.drops;
  input("moves-text").value = offered.moves.replaceAll("\n", "");
  // No browser has a study of this id, so the link opens as a new one.
  const fields = { ...view().link, study: modeName() === "play" ? null : "new" };
  input("link-text").value = new URL(addressOf(fields), location.href).href;
  list("format").value = origin().extension;
  setText("copied", "");
  drawDrops();
  dialog("save-dialog").showModal();
}

/** The clipboard takes no SVG. */
async function picture() {
  const image = new Image();
  image.src = URL.createObjectURL(
    new Blob([await written("export/svg")], { type: "image/svg+xml" }),
  );
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/**
 * Not through the queue: a browser allows it only at once after a press.
 * @param {string} what
 * @param {() => Promise<void>} write
 */
async function copy(what, write) {
  dismiss();
  try {
    await write();
    setText("copied", `Copied the ${what}.`);
  } catch (cause) {
    complain(new Refusal(`The browser did not let the ${what} be copied.`, { cause }));
  }
}

export function wireSaving() {
  actOnPress("save", offer);
  list("format").addEventListener("change", drawDrops);
  actOnPress("download", async () => {
    const extension = list("format").value;
    download(`${origin().stem}.${extension}`, await written(`export/${extension}`));
  });
  for (const what of ["moves", "link"]) {
    onPress(`copy-${what}`, () =>
      copy(what, () => navigator.clipboard.writeText(input(`${what}-text`).value)),
    );
  }
  onPress("copy-picture", () =>
    copy("picture", () =>
      navigator.clipboard.write([new ClipboardItem({ "image/png": picture() })]),
    ),
  );
}
