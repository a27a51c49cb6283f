// Whole games, the settings, the rules and files.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { openTable } from "./table.js";

test("a whole game against the computer, by hints", async (t) => {
  const table = await openTable(t, "seed=1");
  const settings = ["Opponent", "Difficulty", "You play", "Size", "Rule"];
  const values = await Promise.all(settings.map((name) => table.setting(name).inputValue()));
  assert.deepEqual(values, ["computer", "medium", "black", "15x15", "freestyle"]);
  await table.choose("Difficulty", "Easy");
  for (let moves = 0; (await table.text("status")).includes("your turn"); moves++) {
    await table.press("Hint");
    await table.sees("notice", "Hint");
    assert.deepEqual(await table.stones(), [moves, moves]);
    await table.play((await table.points("hint"))[0]);
    await table.awaitReply();
  }
  const isWon = (await table.text("status")).includes("wins");
  assert.equal((await table.points("winning line")).length >= 5, isWon);
  const [black] = await table.stones();
  await table.press("Undo");
  assert.deepEqual(await table.stones(), [black - 1, black - 1]);
  await table.press("New game");
  assert.deepEqual(await table.stones(), [0, 0]);
  assert.ok(await table.button("Undo").isDisabled());
});

test("friends play to a win, and undo one stone", async (t) => {
  const table = await openTable(t);
  await table.choose("Opponent", "Friend");
  assert.ok(await table.setting("Difficulty").isHidden());
  await table.play("a1 a1");
  assert.equal(await table.text("notice"), "That point is already taken.");
  assert.equal(await table.text("status"), "White to move");
  await table.play("a2 b1 b2 c1 c2 d1 d2 e1 h8");
  assert.equal(await table.text("status"), "Black wins");
  assert.deepEqual(await table.points("winning line"), ["a1", "b1", "c1", "d1", "e1"]);
  assert.deepEqual(await table.points("last move"), ["e1"]);
  await table.press("Undo");
  assert.deepEqual(await table.stones(), [4, 4]);
  assert.deepEqual(await table.points("winning line"), []);
});

test("a full board is a draw", async (t) => {
  const table = await openTable(t, "size=5&opponent=friend");
  await table.play("a1 c1 b1 d1 e1 a2 c2 b2 d2 e2 a3 c3 b3 d3 e3 a4 c4 b4 d4 e4 a5 c5 b5 d5 e5");
  assert.equal(await table.text("status"), "Draw");
});

test("size, colour and every level can be chosen", async (t) => {
  const table = await openTable(t);
  await table.choose("Size", "19×19");
  assert.equal((await table.points("empty")).length, 361);
  await table.choose("Size", "30×30");
  await table.choose("You play", "White");
  await table.awaitReply();
  assert.deepEqual(await table.points("black"), ["15,15"]);
  for (const [index, level] of ["Easy", "Points", "Hard", "Max"].entries()) {
    await table.choose("Difficulty", level);
    await table.play(`${7 * index},29`);
    await table.awaitReply();
    assert.deepEqual(await table.stones(), [index + 2, index + 1]);
  }
});

test("each rule judges a six, and Renju marks its bans", async (t) => {
  const table = await openTable(t, "opponent=friend");
  for (const [rule, banned, status] of [
    ["Standard", [], "White to move"],
    ["Renju", ["d1"], "Black to move"],
    ["Caro", [], "Black wins"],
    ["Caro, exact", [], "White to move"],
    ["Free-style", [], "Black wins"],
  ]) {
    await table.choose("Rule", rule);
    await table.play("a1 a9 b1 c9 c1 e9 e1 g9 f1 i9");
    assert.deepEqual(await table.points("banned"), banned, rule);
    await table.play("d1");
    assert.equal(await table.text("status"), status, rule);
    assert.equal((await table.text("notice")).includes("banned"), banned.length > 0, rule);
  }
});

test("a saved game loads again, and a bad file changes nothing", async (t) => {
  const table = await openTable(t, "size=19x12&rule=renju&opponent=friend&moves=h8i9s12");
  for (const format of ["SGF", "PSQ"]) {
    const started = table.page.waitForEvent("download");
    await table.press(`Save ${format}`);
    const download = await started;
    await table.choose("Size", "9×9");
    await table.choose("Rule", "Caro");
    const buffer = await readFile(await download.path());
    await table.load({ name: download.suggestedFilename(), mimeType: "text/plain", buffer });
    assert.deepEqual(await table.points("black"), ["h8", "s12"]);
    assert.equal(await table.setting("Rule").inputValue(), "renju");
  }
  for (const [name, text, cause] of [
    ["<b>#1?.sgf", "<i>no game", /^<b>#1\?\.sgf: /],
    ["huge.psq", "h".repeat(70_000), /limit of 64 KiB/],
  ]) {
    await table.load({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    assert.match(await table.text("notice"), cause);
    assert.deepEqual(await table.stones(), [2, 1]);
  }
});
