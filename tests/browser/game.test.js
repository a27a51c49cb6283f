// Whole games, the settings, the rules, and taking moves back.

import assert from "node:assert/strict";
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
});

test("friends play to a win, and undo one stone", async (t) => {
  const table = await openTable(t);
  await table.choose("Opponent", "Friend");
  assert.ok(await table.setting("Difficulty").isHidden());
  await table.play("a1 a1");
  assert.equal(await table.text("complaint-text"), "That point is already taken.");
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
  for (const [index, level] of ["Level 1", "Points", "Level 12", "Max"].entries()) {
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
    assert.equal(
      await table.page.getByRole("alert").filter({ hasText: "banned" }).isVisible(),
      banned.length > 0,
      rule,
    );
  }
});

test("a newcomer sees three levels first, and then all by strength", async (t) => {
  const table = await openTable(t);
  const ladder = Array.from({ length: 12 }, (_, rung) => `Level ${rung + 1}`);
  const levels = await table.setting("Difficulty").locator("option").allInnerTexts();
  assert.deepEqual(levels, ["Easy", "Medium", "Hard", ...ladder.toSpliced(1, 0, "Points"), "Max"]);
});

test("Undo acts on what is shown, and can be redone", async (t) => {
  const table = await openTable(t, "opponent=friend&moves=h8i9j10k11&ply=2");
  await table.type("u u");
  assert.equal(await table.text("counter"), "0 of 0");
  assert.ok(await table.button("Undo").isDisabled());
  await table.type("r");
  assert.equal(await table.text("counter"), "1 of 1");
  await table.press("Redo");
  assert.equal(await table.text("counter"), "2 of 4");
  await table.play("c3");
  assert.equal(await table.text("counter"), "3 of 3");
  await table.press("Undo");
  assert.equal(await table.text("counter"), "2 of 4");
});

test("another size or rule offers the way back", async (t) => {
  const table = await openTable(t, "moves=h8i9");
  for (const [name, value] of [
    ["Size", "9×9"],
    ["Rule", "Renju"],
  ]) {
    await table.choose(name, value);
    await table.sees("notice", "Undo brings back the last one");
    await table.press("Undo");
    assert.deepEqual(await table.points("white"), ["i9"]);
  }
  assert.equal(await table.setting("Rule").inputValue(), "freestyle");
});

test("after a lost game, one click goes to the move that lost it", async (t) => {
  const table = await openTable(t, "moves=h7h8i7i8a1j8a2k8g8l8");
  await table.press("Go to the move that lost");
  await table.sees("notice", "Move 7, a2, lost the game");
  await table.play("k8");
  await table.awaitReply();
  assert.equal(await table.text("counter"), "8 of 8");
  assert.ok(await table.button("Go to the move that lost").isHidden());
});

test("threats are shown for both sides", async (t) => {
  const table = await openTable(t, "opponent=friend&moves=h8a1i8a2j8a3o15a4");
  await table.flip("Threats");
  assert.deepEqual(await table.points("five for white"), ["a5"]);
  assert.deepEqual(await table.points("open four for black"), ["g8", "k8"]);
});

test("rows count from the bottom until they are switched, and links do not change", async (t) => {
  const table = await openTable(t, "opponent=friend&moves=c2", { rows: "" });
  assert.deepEqual(await table.points("black"), ["c14"]);
  await table.flip("Count rows from the top");
  await table.reload();
  assert.equal(await table.text("notice"), "Black played c2.");
  assert.match(table.page.url(), /moves=c2$/);
});
