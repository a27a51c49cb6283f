// Opening, pasting, dropping, saving and copying.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openTable } from "./table.js";

const GAME =
  "(;GM[4]SZ[15]RU[4]PB[<b>Black]PW[Quinta max]RE[B+R];B[hh]C[Start](;W[ii];B[jj])(;W[gg]))";

test("a file opens for study unchanged, and is saved whole after a move is tried", async (t) => {
  const table = await openTable(t);
  await table.load("game.sgf", GAME);
  assert.equal(await table.line(), "1. h8 2. i9 g7 3. j10");
  assert.equal(await table.text("title"), "<b>Black – Quinta max · Black won");
  assert.equal(await table.text("status"), "Black wins by resignation");
  await table.play("a1");
  const saved = `${await table.save("sgf")}`.replaceAll("\n", "");
  assert.match(saved, /PB\[<b>Black\]PW\[Quinta max\]RE\[B\+R\];B\[hh\]C\[Start\]/);
  assert.ok(saved.endsWith("(;W[ii](;B[jj])(;B[jj];W[aa]))(;W[gg]))"), saved);
});

test("every format is saved and read again, and says what it leaves out", async (t) => {
  const table = await openTable(t, "opponent=friend&moves=h8i9b3", { rows: "" });
  for (const format of ["sgf", "lib", "psq", "pos", "txt"]) {
    const file = await table.save(format);
    await table.press(format === "sgf" ? "New game" : "New board");
    await table.load(`game.${format}`, file);
    assert.deepEqual(await table.points("black"), ["b13", "h8"], format);
  }
  assert.match(`${await table.save("svg")}`, /^<svg/);
  await table.load("game.sgf", GAME);
  await table.press("Save");
  await table.setting("Format").selectOption("psq");
  assert.match(await table.text("drops"), /the comments, the variations/);
  await table.setting("Format").selectOption("rec");
  await table.press("Download");
  await table.sees("complaint", "REC holds only 20x20 games");
});

test("a bad file or paste gets a message on the screen, and changes nothing", async (t) => {
  const table = await openTable(t, "moves=h8i9", { viewport: { width: 360, height: 600 } });
  await table.button("Save").scrollIntoViewIfNeeded();
  const address = table.page.url();
  for (const [attempt, cause] of [
    [() => table.load("<b>#1?.sgf", "<i>no game"), /^<b>#1\?\.sgf: /],
    [() => table.load("a.psq", "Piskvorky 15x15, 11:11, 0\nsome prose"), /^a.psq: /],
    [() => table.load("a.rec", ""), /^a.rec: it is empty/],
    [() => table.transfer("paste", "h8 h8"), /^the pasted text: .*taken/],
    [() => table.transfer("drop", "(;GM[4];B[zz])", "b.sgf"), /^b.sgf: /],
  ]) {
    await attempt();
    assert.match(await table.text("complaint-text"), cause);
    const { y, height } = await table.page.getByRole("alert").boundingBox();
    assert.ok(y >= 0 && y + height <= 600);
    assert.deepEqual([await table.stones(), table.page.url()], [[1, 1], address]);
  }
});

test("text is pasted, dropped or typed, with the page's rows", async (t) => {
  const table = await openTable(t, "", { rows: "" });
  await table.transfer("paste", "1. h8 2. c2");
  assert.deepEqual(await table.points("white"), ["c2"]);
  await table.transfer("drop", "https://www.gomocalc.com/#/h8d3");
  assert.deepEqual(await table.points("white"), ["d3"]);
  await table.press("Open");
  await table.setting("Text to open").fill("h8 oops");
  await table.press("Open this text");
  await table.press("Dismiss");
  await table.setting("Text to open").fill("h8 e4");
  await table.press("Open this text");
  assert.deepEqual(await table.points("white"), ["e4"]);
});

test("a game is chosen from a large collection", async (t) => {
  const table = await openTable(t);
  const game = (number) => `(;GM[4]SZ[15]PB[Engine ${number}];B[hh];W[a${"abcdefg"[number % 7]}])`;
  await table.load("all.sgf", Array.from({ length: 3000 }, (_, index) => game(index)).join(""));
  assert.equal(await table.text("games-count"), "200 of the 3000 games in all.sgf");
  await table.setting("Search the games").fill("ENGINE 2998 –");
  await table.page.getByRole("button", { name: "2999. Engine 2998" }).click();
  await table.settle();
  assert.deepEqual(await table.points("white"), ["a3"]);
  await table.press("Open");
  await table.press("Another game of the collection");
  await table.sees("games-count:visible", "3000 games");
});

test("moves, a link and a picture are copied", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const table = await openTable(t, "moves=h8c2d4&ply=2&study=new", { permissions });
  const copy = async (what) => {
    await table.press(`Copy ${what}`);
    await table.sees("copied", what);
    return table.page.evaluate(async () => {
      const [item] = await navigator.clipboard.read();
      return item.types.includes("image/png") ? "a PNG" : navigator.clipboard.readText();
    });
  };
  await table.press("Save");
  assert.deepEqual([await copy("moves"), await copy("picture")], ["h8c2", "a PNG"]);
  const link = await copy("link");
  const other = await table.tab(link);
  assert.deepEqual(
    [await other.line(), await other.text("counter")],
    ["1. h8 2. c2 3. d4", "2 of 3"],
  );
  await other.transfer("paste", link);
  assert.equal(await other.text("counter"), "3 of 3");
});
