// The address, the keyboard, screens of every shape, and themes.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { openTable } from "./table.js";

test("a reload loses nothing, tabs are apart, and Back undoes New game", async (t) => {
  const table = await openTable(t, "opponent=friend");
  await table.play("h8 i9");
  const other = await table.tab();
  await other.play("a1");
  await table.page.reload();
  await table.settle();
  assert.deepEqual(await other.stones(), [2, 1]);
  assert.deepEqual(await table.stones(), [1, 1]);
  await table.press("New game");
  await table.page.goBack();
  await table.sees("counter", "2 of 2");
});

test("a link of version 1 opens as it was written", async (t) => {
  const sample = (
    await readFile(new URL("../samples/link-v1.txt", import.meta.url), "utf8")
  ).trim();
  const table = await openTable(t, sample.slice(1));
  assert.deepEqual(await table.points("black"), ["a1", "k11"]);
  assert.deepEqual(await table.points("white"), ["b1", "c1", "j10"]);
  assert.equal(new URL(table.page.url()).hash, sample);
});

test("a broken link is explained and kept, and the board still works", async (t) => {
  const table = await openTable(t, "moves=h8h8");
  assert.match(await table.text("complaint"), /cannot be read: move 2/);
  assert.ok(table.page.url().endsWith("#moves=h8h8"));
  await table.play("a1");
  assert.deepEqual(await table.points("black"), ["a1"]);
});

test("the keyboard alone plays", async (t) => {
  const table = await openTable(t, "opponent=friend");
  await table.button("Dark theme").focus();
  await table.type("Tab Enter ArrowRight ArrowUp Space Home ArrowLeft PageDown Enter");
  assert.deepEqual(await table.points("black"), ["h8", "a15"]);
  assert.deepEqual(await table.points("white"), ["i7"]);
  await table.type("u [ [ ]");
  assert.equal(await table.text("counter"), "1 of 2");
  await table.type("n h");
  await table.sees("notice", "Hint: h8");
  await table.type("Enter");
  assert.deepEqual(await table.points("last move"), ["h8"]);
});

test("H is a hint wherever the focus is, and Enter then plays it", async (t) => {
  const table = await openTable(t, "opponent=computer&moves=h8i9h9h10&seed=1");
  await table.choose("Difficulty", "Easy");
  await table.setting("Difficulty").focus();
  await table.type("h");
  await table.sees("notice", "Hint");
  assert.equal(await table.setting("Difficulty").inputValue(), "easy");
  await table.press("Undo");
  await table.type("h Enter");
  await table.sees("counter", "4 of 4");
});

test("a double click is one move", async (t) => {
  const table = await openTable(t, "opponent=friend");
  await table.point("c3").dblclick();
  await table.settle();
  assert.deepEqual(await table.stones(), [1, 0]);
  assert.ok(await table.page.getByRole("alert").isHidden());
});

test("the whole board, Hint and Undo are on every screen, and no message moves them", async (t) => {
  const table = await openTable(t, "opponent=friend&opening=swap2");
  const box = (id) => table.page.locator(`#${id}`).boundingBox();
  for (const [width, height] of [
    [320, 568],
    [360, 740],
    [844, 390],
    [900, 700],
    [768, 1024],
    [1440, 900],
  ]) {
    await table.page.setViewportSize({ width, height });
    const board = await box("board");
    await table.page
      .locator("#notice")
      .evaluate((notice) => notice.append(" A long message.".repeat(3)));
    assert.deepEqual(await box("board"), board);
    for (const id of ["board", "hint", "undo"]) {
      const { x, y, ...size } = await box(id);
      const isSeen = x >= 0 && y >= 0 && x + size.width <= width && y + size.height <= height;
      assert.ok(isSeen, `${id} at ${width}x${height}`);
    }
    assert.ok(board.width > 0.75 * Math.min(width, height));
    assert.equal(await table.page.evaluate(() => document.documentElement.scrollWidth), width);
  }
});

test("a tap plays; on a fine grid it first aims, and the board can be zoomed", async (t) => {
  const phone = { viewport: { width: 390, height: 844 }, hasTouch: true };
  const table = await openTable(t, "opponent=friend&show=heat", phone);
  const tap = (name) =>
    table
      .point(name)
      .tap()
      .then(() => table.settle());
  await tap("o15");
  assert.deepEqual(await table.points("black"), ["o15"]);
  assert.ok(await table.button("Zoom").isHidden());
  await table.choose("Size", "30×30");
  await tap("3,3");
  await tap("9,9");
  assert.deepEqual(await table.stones(), [0, 0]);
  await tap("9,9");
  await tap("9,10");
  assert.match(await table.text("notice"), /^9,10, \d+ points. Tap it again/);
  await table.press("Zoom");
  assert.ok(
    await table.point("9,10").evaluate((cell) => parseFloat(getComputedStyle(cell).fontSize) > 11),
  );
  await tap("10,10");
  assert.deepEqual(
    [await table.points("black"), await table.points("white")],
    [["9,9"], ["10,10"]],
  );
});

test("the theme follows the system until it is switched, and help opens", async (t) => {
  const table = await openTable(t, "", { colorScheme: "dark" });
  const red = () =>
    table.page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)));
  assert.ok((await red()) < 50);
  await table.press("Dark theme");
  await table.page.reload();
  assert.ok((await red()) > 200);
  await table.press("How to play");
  const help = table.page.getByRole("dialog");
  assert.match(
    await help.innerText(),
    /Open three[^]*Split shapes[^]*Double threat[^]*Renju[^]*Points[^]*Max[^]*Heat map/,
  );
  await table.press("Close");
  assert.ok(await help.isHidden());
});
