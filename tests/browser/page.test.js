// The address, slow and missing servers, the keyboard, phones and themes.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { Table, openTable, startServer } from "./table.js";

/** Holds back the next request to `route` until the function that this returns is called. */
async function holdBack(table, route) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const hold = (request) => released.then(() => request.continue());
  await table.page.route(`**/api/${route}`, hold, { times: 1 });
  return release;
}

test("a reload loses nothing, tabs are apart, and Back undoes New game", async (t) => {
  const table = await openTable(t, "opponent=friend");
  await table.play("h8 i9");
  const other = new Table(await table.page.context().newPage());
  await other.page.goto(table.page.url());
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
  assert.match(await table.text("notice"), /cannot be read: move 2/);
  assert.ok(table.page.url().endsWith("#moves=h8h8"));
  await table.play("a1");
  assert.deepEqual(await table.points("black"), ["a1"]);
});

for (const button of ["Undo", "New game"]) {
  test(`${button} works while the computer thinks, and drops its reply`, async (t) => {
    const table = await openTable(t);
    const release = await holdBack(table, "reply");
    await table.play("a1 b1");
    assert.equal(await table.text("notice"), "It is the computer's turn.");
    const dropped = table.page.waitForEvent("requestfailed");
    await table.press(button);
    release();
    assert.match((await dropped).url(), /reply$/);
    await table.play("h8");
    await table.awaitReply();
    assert.deepEqual(await table.points("black"), ["h8"]);
    assert.deepEqual(await table.stones(), [1, 1]);
  });
}

test("taps on a slow server are played in order", async (t) => {
  const table = await openTable(t, "opponent=friend");
  const release = await holdBack(table, "game");
  for (const name of ["a1", "b1", "c1"]) await table.point(name).click();
  release();
  await table.settle();
  assert.deepEqual(await table.points("black"), ["a1", "c1"]);
});

test("the page says when the server is gone, and goes on when it is back", async (t) => {
  let server = await startServer();
  t.after(() => server.stop());
  const table = await openTable(t, "moves=h8i9", { url: server.url });
  await server.stop();
  await table.play("a1");
  assert.match(await table.page.getByRole("alert").innerText(), /server is gone/);
  server = await startServer(new URL(server.url).port);
  await table.press("Try again");
  assert.ok(await table.page.getByRole("alert").isHidden());
  assert.deepEqual(await table.stones(), [1, 1]);
});

test("the keyboard alone plays", async (t) => {
  const table = await openTable(t, "opponent=friend");
  const type = async (keys) => {
    for (const key of keys.split(" ")) await table.page.keyboard.press(key);
    await table.settle();
  };
  await table.button("Dark theme").focus();
  await type("Tab Enter ArrowRight ArrowUp Space Home ArrowLeft PageDown Enter");
  assert.deepEqual(await table.points("black"), ["h8", "a15"]);
  assert.deepEqual(await table.points("white"), ["i7"]);
  await type("u [ [ ]");
  assert.equal(await table.text("counter"), "1 of 2");
  await type("n h");
  await table.sees("notice", "Hint: h8");
  await type("Enter");
  assert.deepEqual(await table.points("last move"), ["h8"]);
});

test("everything fits a phone, and a tap plays", async (t) => {
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true };
  for (const [size, corner] of [
    [15, "o15"],
    [30, "29,29"],
  ]) {
    const table = await openTable(t, `size=${size}&show=analysis`, phone);
    await table.point(corner).tap();
    await table.settle();
    assert.deepEqual(await table.points("black"), [corner]);
    assert.equal(await table.page.evaluate(() => document.documentElement.scrollWidth), 360);
    const { width, height } = await table.page.locator("#board").boundingBox();
    assert.ok(width > 330 && Math.abs(width - height) < 1);
  }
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
  assert.match(await help.innerText(), /Open three[^]*Split shapes[^]*Double threat[^]*Renju/);
  await table.press("Close");
  assert.ok(await help.isHidden());
});
