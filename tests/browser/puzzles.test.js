// The built-in puzzles.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openTable } from "./table.js";

test("a wrong move is refuted, and a puzzle that is won counts as solved", async (t) => {
  const table = await openTable(t);
  await table.press("Puzzles");
  assert.match(await table.text("status"), /to play and win in 3$/);
  const [black, white] = await table.stones();
  await table.play((await table.points("empty"))[0]);
  await table.sees("status", "That lets the win go");
  assert.match(await table.text("notice"), /answers [a-o]\d+/);
  assert.deepEqual(await table.stones(), [black + 1, white + 1]);
  await table.press("Undo");
  for (let moves = 0; moves < 3; moves++) {
    await table.type("h Enter");
    // The notice of the move before may still stand, so the stones tell when this one is answered.
    const stones = black + white + Math.min(2 * moves + 2, 5);
    await table.page
      .locator("#points :is(.black, .white)")
      .nth(stones - 1)
      .waitFor();
    await table.sees("notice", moves < 2 ? "Right." : "Well done");
  }
  await table.reload();
  await table.sees("puzzle-count", "Puzzle 1. Of this kind, 1 of 14 are solved.");
  await table.press("Next");
  await table.sees("puzzle-count", "Puzzle 2.");
});

test("puzzles are chosen by rule and length, and can be studied", async (t) => {
  const table = await openTable(t, "puzzle=1");
  await table.choose("Puzzle rule", "Renju");
  await table.choose("Length of the win", "Win in 5");
  assert.match(await table.text("status"), /win in 5$/);
  const stones = await table.stones();
  await table.press("Study this position");
  assert.deepEqual(
    [await table.setting("Rule").inputValue(), await table.stones()],
    ["renju", stones],
  );
});
