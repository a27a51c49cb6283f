// The study board: its tree, notes, set-up and book, and what the browser keeps of them.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { openTable } from "./table.js";

const tool = (table, name) => table.page.getByRole("radio", { name }).check();

test("nobody replies in Study, and Play keeps its game meanwhile", async (t) => {
  const table = await openTable(t, "moves=h8i9");
  await table.press("Study");
  await table.play("a1 a2 a3");
  assert.equal(await table.text("status"), "White to move");
  await table.press("Play");
  assert.deepEqual(await table.stones(), [1, 1]);
  await table.press("Study");
  await table.press("Play from here");
  assert.equal(await table.text("status"), "White to move: your turn");
  assert.deepEqual(await table.stones(), [3, 2]);
});

test("variations are walked, promoted and deleted, and all of that is undone", async (t) => {
  const table = await openTable(t, "moves=h8i9j10&ply=1&study=new");
  await table.play("g7 g8");
  assert.equal(await table.line(), "1. h8 2. g7 i9 3. g8");
  await table.type("[ [ ] ]");
  assert.deepEqual(await table.points("last move"), ["g8"]);
  await table.press("Promote");
  assert.match(`${await table.save("txt")}`, /^h8g7g8/);
  await table.press("Variation 2. i9");
  await table.type(", .");
  await table.press("Delete");
  assert.equal(await table.line(), "1. h8 2. g7 3. g8");
  await table.type("u u");
  assert.match(`${await table.save("txt")}`, /^h8i9j10/);
  await table.type("Control+Shift+z r");
  assert.equal(await table.line(), "1. h8 2. g7 3. g8");
  assert.ok(await table.button("Redo").isDisabled());
});

test("notes stay text, and come back after a reload and in a new tab", async (t) => {
  const table = await openTable(t, "moves=h8i9&study=new");
  const comment = "<img src=x> hunt [a]\\ 五";
  await table.setting("Comment").pressSequentially(comment);
  await table.choose("Grade of the move", "!?");
  await tool(table, "Triangle");
  await table.play("h8");
  await tool(table, "Letter");
  await table.play("a1 b1");
  await table.flip("Move numbers");
  await table.reload();
  const other = await table.tab(table.page.url().split("#")[0]);
  for (const tab of [table, other]) {
    assert.equal(await tab.setting("Comment").inputValue(), comment);
    assert.equal(await tab.line(), "1. h8 2. i9!?");
    const texts = await Promise.all(["h8", "i9", "b1"].map((name) => tab.point(name).innerText()));
    assert.deepEqual(texts, ["△", "2", "B"]);
  }
});

test("two tabs that change one study keep both results", async (t) => {
  const table = await openTable(t, "moves=h8i9&ply=1&study=new");
  await table.play("a1");
  const other = await table.tab();
  for (const [tab, point] of [
    [other, "b1"],
    [table, "c1"],
  ]) {
    await tab.type("[");
    await tab.play(point);
  }
  await other.reload();
  await table.reload();
  assert.deepEqual(
    [await other.line(), await table.line()],
    ["1. h8 2. b1 i9 a1", "1. h8 2. c1 i9 a1"],
  );
});

test("a position is set up and turned, and the study before it is kept", async (t) => {
  const table = await openTable(t, "size=9x7&moves=a1b1&study=new");
  await table.setting("Comment").fill("the first");
  await tool(table, "Set up white");
  await table.play("c2 b1");
  await table.press("Switch mover");
  await table.press("Turn");
  await table.reload();
  assert.deepEqual([await table.points("black"), await table.points("white")], [["g1"], ["f3"]]);
  assert.equal(await table.text("status"), "White to move");
  await table.press("Open");
  await table.page.getByRole("button", { name: /^A study on 9x7/ }).click();
  await table.settle();
  assert.equal(await table.setting("Comment").inputValue(), "the first");
});

test("a stored study of version 1 opens", async (t) => {
  const sample = JSON.parse(
    await readFile(new URL("../samples/study-v1.json", import.meta.url), "utf8"),
  );
  const table = await openTable(t);
  await table.press("Open");
  await table.page.evaluate(async ({ card, snapshot }) => {
    const { target } = await new Promise((done) => (indexedDB.open("quinta").onsuccess = done));
    const transaction = target.result.transaction(["cards", "contents"], "readwrite");
    transaction.objectStore("cards").put(card);
    transaction.objectStore("contents").put(JSON.stringify(snapshot), `study ${card.id}`);
    await new Promise((done) => (transaction.oncomplete = done));
  }, sample);
  await table.press("Close");
  await table.press("Open");
  await table.page.getByRole("button", { name: /^sample.sgf/ }).click();
  await table.sees("faults", "2. White a1: mistake");
  assert.equal(await table.line(), "1. h8 2. a1? i9");
  assert.equal(await table.setting("Comment").inputValue(), "Too far away.");
});

test("a book is made, saved and opened, and shows its values and comments", async (t) => {
  const table = await openTable(t, "moves=h8a1i8a3j8a5g8&study=new");
  await table.setting("Comment").fill("<b>An open four");
  await table.type("Tab [");
  await table.flip("Analysis");
  await table.sees("candidates", "proved win");
  await table.press("Add to book");
  const file = await table.download("Save book");
  await table.press("Close book");
  assert.deepEqual(await table.points("book"), []);
  await table.flip("Analysis");
  await table.load("mine.db", file);
  await table.load("bad.db", "not a book");
  await table.sees("complaint", "bad.db: ");
  await table.reload();
  assert.deepEqual(await table.points("book W <b>An open four"), ["g8"]);
  assert.equal(await table.point("g8").innerText(), "W");
});

test("two tabs add to one book, and Undo returns from a new board", async (t) => {
  const table = await openTable(t, "moves=h8&study=new");
  const other = await table.tab(table.page.url().replace("moves=h8", "moves=a1"));
  await other.press("Add to book");
  await table.press("Add to book");
  assert.equal(await table.text("book-size"), "3 positions");
  await table.play("c3");
  await tool(table, "Set up black");
  await table.press("New board");
  await table.press("Undo");
  await table.play("d4");
  assert.equal(await table.line(), "1. h8 2. c3 3. d4");
});
