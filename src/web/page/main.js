// Puts the page together, and opens what its address names.

import { fieldsOf } from "./address.js";
import { advice, wireAdvice } from "./advice.js";
import { analysis, wireAnalysis } from "./analysis.js";
import { bookLayer, wireBook } from "./book.js";
import { controls, wireControls } from "./controls.js";
import { dialog, onPress } from "./dom.js";
import { Refusal } from "./errors.js";
import { drawLesson } from "./goban.js";
import { wireKeys } from "./keys.js";
import { wireLoading } from "./loading.js";
import { notes, wireNotes } from "./notes.js";
import { overlays, switchOn, wireOverlays } from "./overlays.js";
import { openGame, play, playLayer, showEmptyGame, wirePlay } from "./play.js";
import { recall } from "./preferences.js";
import { previewLayer } from "./preview.js";
import { openPuzzle, puzzleLayer, puzzles, wirePuzzles } from "./puzzles.js";
import { act, actOnPress, enqueue } from "./queue.js";
import { reviewLayer, wireReview } from "./review.js";
import { wireSaving } from "./saving.js";
import { layers, mode, modeName, view } from "./screen.js";
import { openStudy, study, studyAnew, studyLayer } from "./study.js";
import { setUpTheme } from "./theme.js";
import { variations, wireVariations } from "./variations.js";

/** A broken address stays as it is until the next action, so that it can be mended. */
async function openAddress() {
  const { show, ...fields } = fieldsOf(location.hash || recall("address"));
  switchOn(show ?? "");
  try {
    if (fields.puzzle) await openPuzzle(fields.puzzle);
    else await (fields.study ? openStudy(fields) : openGame(fields));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!modeName()) await showEmptyGame();
    throw new Refusal(`This link cannot be read: ${error.message}`, { cause: error });
  }
}

layers.push(controls, overlays, variations, bookLayer, analysis, notes, reviewLayer);
layers.push(playLayer, studyLayer, puzzleLayer, advice, previewLayer);

setUpTheme();
wireControls();
wirePlay();
wireOverlays();
wireAnalysis();
wireAdvice();
wireVariations();
wireNotes();
wireReview();
wireBook();
wireLoading();
wireSaving();
wirePuzzles();
wireKeys();
for (const it of [play, study, puzzles])
  actOnPress(`to-${it.name}`, () => modeName() === it.name || it.resume());
for (const id of ["study-game", "study-puzzle"])
  actOnPress(id, () => studyAnew({ game: view().link }));
actOnPress("retry", () => (modeName() ? mode().resume() : openAddress()));
dialog("help").querySelectorAll("[data-shape]").forEach(drawLesson);
onPress("open-help", () => dialog("help").showModal());
addEventListener("hashchange", () => act(openAddress));
enqueue(openAddress);
