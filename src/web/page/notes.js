// What a study says of the position on the board: its comment, grade and marks.

import { element, list, setText } from "./dom.js";
import { opposite } from "./names.js";
import { act, actOnPress } from "./queue.js";
import { view } from "./screen.js";
import { perform, sendComment, shownStudy, typeComment, unsentComment } from "./study.js";

/** @import { Layer } from "./screen.js" */

/** @type {Record<string, string>} */
const SHAPES = { circle: "○", square: "□", triangle: "△", cross: "✕" };
/** So many letters of a label fit on a point. */
const LABEL_LETTERS = 4;

const box = element("comment", HTMLTextAreaElement);

/** @type {Layer} */
export const notes = {
  draw() {
    const view = shownStudy();
    if (!view) return;
    setText("title", view.title);
    setText("game-comment", view.game_comment);
    const comment = unsentComment() ?? view.comment;
    if (box.value !== comment) box.value = comment;
    const grade = view.forks[view.ply - 1]?.taken.grade;
    if (list("grade").value !== (grade ?? "")) list("grade").value = grade ?? "";
    list("grade").disabled = grade === undefined;
    return [
      ...view.marks.map(([point, shape]) => ({
        point,
        look: "label shape",
        spoken: shape,
        text: SHAPES[shape],
      })),
      ...view.labels.map(([point, label]) => {
        return {
          point,
          look: "label",
          spoken: `label ${label}`,
          text: [...label].slice(0, LABEL_LETTERS).join(""),
        };
      }),
    ];
  },
};

export function wireNotes() {
  box.addEventListener("input", () => {
    typeComment(box.value);
    // It is read when its turn comes, so that fast typing is sent in few pieces.
    act(sendComment);
  });
  list("grade").addEventListener("change", () => {
    const grade = list("grade").value;
    act(() => perform({ grade }));
  });
  actOnPress("switch-mover", () => perform({ mover: opposite(view().to_move) }));
}
