// Stepping, the heat map, analysis, proofs and the review.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openTable } from "./table.js";

/** After six moves Black has an open three and the move; with the seventh, Black lets it go. */
const MISSED_WIN = "opponent=friend&moves=h8a1i8a3j8a5o15k8";

test("stepping keeps the game, and Back returns from a new stone", async (t) => {
  const table = await openTable(t, MISSED_WIN);
  for (const [button, stones] of [
    ["Previous move", [4, 3]],
    ["Start of the game", [0, 0]],
    ["Next move", [1, 0]],
    ["Latest move", [4, 4]],
  ]) {
    await table.press(button);
    assert.deepEqual(await table.stones(), stones, button);
  }
  await table.setting("Moves shown").fill("2");
  await table.sees("counter", "2 of 8");
  await table.play("c3");
  assert.equal(await table.text("counter"), "3 of 3");
  await table.page.goBack();
  await table.sees("counter", "2 of 8");
});

test("the heat map shows each point's total", async (t) => {
  const table = await openTable(t, `${MISSED_WIN}&ply=6`);
  await table.flip("Heat map");
  assert.equal(await table.point("g8").innerText(), "70");
  assert.match(await table.text("aggression"), /Black, at aggression 1.40/);
  await table.flip("Heat map");
  assert.equal(await table.point("g8").innerText(), "");
});

test("analysis tells of draws in an even position", async (t) => {
  const table = await openTable(t, "opponent=friend&moves=n7m9l10k8o9n12");
  await table.flip("Analysis");
  await table.sees("draw-rate", "Draw");
});

test("analysis shows the best moves and the win rate, for either side", async (t) => {
  const table = await openTable(t, `${MISSED_WIN}&ply=6`);
  const blackRate = () => table.page.getByRole("meter").getAttribute("aria-valuenow");
  await table.flip("Analysis");
  await table.sees("candidates", "proved win");
  assert.match((await table.points("choice 1, proved win"))[0], /^[gk]8$/);
  assert.equal(await blackRate(), "100");
  assert.equal(await table.text("draw-rate"), "");
  await table.play("g8");
  await table.sees("candidates", "proved loss");
  assert.equal(await blackRate(), "100");
  await table.press("Start of the game");
  await table.sees("candidates", "%");
  assert.equal((await table.points("choice")).length, 3);
  await table.flip("Analysis");
  assert.deepEqual(await table.points("choice"), []);
});

test("analysis has the chosen number of lines, stops, and gives a line to the tree", async (t) => {
  const table = await openTable(t, "moves=h8i9&study=new&show=analysis");
  await table.choose("Lines", "5 lines");
  await table.sees("depth", /depth ([7-9]|\d\d)/);
  await table.press("Stop");
  const stopped = await table.text("analysis");
  assert.equal((await table.points("choice")).length, 5);
  await table.page.locator("#candidates button").nth(1).click();
  const [, first] = /^Line 2: (\w+)/.exec(await table.text("preview-line"));
  const length = (await table.points("preview")).length;
  assert.equal(await table.point(first).innerText(), "1");
  await table.press("Add to tree");
  assert.equal(await table.text("counter"), `2 of ${2 + length}`);
  assert.deepEqual(await table.points("next move"), [first]);
  assert.equal(await table.text("analysis"), stopped);
});

test("Solve numbers the moves of a win, or says that there is none", async (t) => {
  const table = await openTable(t, `${MISSED_WIN}&ply=6&study=new`);
  await table.press("Solve");
  await table.sees("notice", "Black wins in 2 moves.");
  assert.equal((await table.points("preview")).length, 3);
  await table.page.getByRole("button", { name: "3. i8" }).click();
  await table.press("Solve");
  await table.sees("notice", "White has no win by threats.");
  assert.deepEqual(await table.points("preview"), []);
});

test("the review leads to each fault's lines, and stays through variations, turns and a reload", async (t) => {
  const table = await openTable(t, "opponent=friend&moves=h8a1i8a2j8a3k8a4o15a5");
  await table.press("Review");
  await table.sees("review-summary", "win rate");
  const fault = table.page.locator("#faults li", { hasText: "9. Black o15: missed win" });
  await fault.getByRole("button").first().click();
  await table.sees("preview-line", "Refutation: a5");
  assert.equal(await table.text("counter"), "9 of 10");
  await fault.getByRole("button", { name: "better" }).click();
  await table.sees("counter", "8 of 10");
  assert.match((await table.points("better move"))[0], /^[gl]8$/);
  assert.deepEqual(await table.points("played next"), ["o15"]);
  await table.play("g8");
  await table.press("Mirror");
  await table.reload();
  assert.match(await table.line(), /9. i8 a15$/);
  await table.sees("faults", "9. Black a15: missed win");
  const plot = table.page.getByRole("img", { name: "win rate" });
  assert.equal(
    await plot.locator("circle").count(),
    await table.page.locator("#faults li").count(),
  );
  await plot.click();
  await table.sees("counter", "5 of 10");
  await table.press("New board");
  assert.ok(await plot.isHidden());
});

test("a review that a reload cuts short starts again", async (t) => {
  const table = await openTable(t, "opponent=friend&moves=h8i9g9i7i8j8");
  await table.press("Review");
  await table.reload();
  await table.sees("review-summary", /mistakes/);
});
