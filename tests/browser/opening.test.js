// Opening rules and passes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openTable } from "./table.js";

test("friends go through Soosyrv-8, reload, and pass to a draw", async (t) => {
  const table = await openTable(t, "opponent=friend");
  await table.choose("Opening rule", "Soosyrv-8");
  assert.equal(await table.setting("Rule").inputValue(), "renju");
  await table.play("h8 a1");
  await table.sees("complaint", "move 2 goes within the central 3x3 square");
  assert.equal((await table.points("allowed")).length, 8);
  await table.play("h7 i7");
  assert.equal(await table.text("opening-name"), "Kagetsu");
  await table.press("Swap");
  await table.play("g9");
  await table.press("2");
  await table.press("Stay");
  await table.play("g7 j7");
  await table.page.reload();
  await table.settle();
  assert.deepEqual(await table.points("offered"), ["g7", "j7"]);
  await table.sees("step", "The first player (White) must keep one of the offers");
  await table.play("j7");
  await table.press("Pass");
  await table.press("Pass");
  assert.equal(await table.text("status"), "Draw: both sides passed");
  await table.press("Review");
  await table.sees("review-summary", /mistakes/);
  await table.press("Play");
  for (let acts = 0; acts < 4; acts++) await table.press("Undo");
  assert.deepEqual(await table.points("offered"), ["g7"]);
});

test("a swap against the computer changes sides until a new game", async (t) => {
  const table = await openTable(t, "opening=swap2&colour=white&seed=1");
  await table.awaitReply();
  assert.deepEqual(await table.stones(), [2, 1]);
  await table.press("Hint");
  await table.sees("notice", /Hint: (stay|swap|add two)/);
  await table.press("Swap");
  await table.sees("status", "Black to move: your turn");
  assert.equal(await table.setting("You play").inputValue(), "black");
  await table.press("New game");
  assert.equal(await table.setting("You play").inputValue(), "white");
});
