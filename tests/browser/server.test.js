// A server that is slow, paused or gone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer } from "./hosts.js";
import { openTable } from "./table.js";

/** Holds back the next request to `route` until the function that this returns is called. */
async function holdBack(table, route) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const hold = (request) => released.then(() => request.continue());
  await table.page.route(`**/api/${route}`, hold, { times: 1 });
  return release;
}

for (const button of ["Undo", "New game"]) {
  test(`${button} works while the computer thinks, and drops its reply`, async (t) => {
    const table = await openTable(t);
    const release = await holdBack(table, "reply");
    await table.play("a1 b1");
    assert.equal(await table.text("complaint-text"), "It is the computer's turn.");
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

test("nobody is said to think while the server is paused", async (t) => {
  const server = await startServer();
  t.after(server.stop);
  const table = await openTable(t, "level=max&moves=h8i9i7", { url: server.url });
  await table.sees("status", "thinking");
  server.child.kill("SIGSTOP");
  await table.sees("trouble:visible", "does not answer");
  assert.doesNotMatch(await table.text("turn"), /thinking/);
  server.child.kill("SIGCONT");
  await table.awaitReply();
  assert.ok(await table.page.getByRole("alert").isHidden());
});

test("a study goes on under a server that was started anew", async (t) => {
  let server = await startServer();
  t.after(() => server.stop());
  const table = await openTable(t, "moves=h8i9&ply=1&study=new", { url: server.url });
  await table.play("a1");
  await server.stop();
  server = await startServer(new URL(server.url).port);
  await table.play("b2");
  assert.equal(await table.line(), "1. h8 2. a1 i9 3. b2");
});

test("a comment typed while the server is gone reaches its own position, and the book stays", async (t) => {
  let server = await startServer();
  t.after(() => server.stop());
  const table = await openTable(t, "moves=h8i9&study=new", { url: server.url });
  await table.press("Add to book");
  const restart = async (meanwhile) => {
    await server.stop();
    await meanwhile();
    server = await startServer(new URL(server.url).port);
  };
  await restart(() =>
    table
      .setting("Comment")
      .fill("mine")
      .then(() => table.settle()),
  );
  await table.press("Previous move");
  assert.equal(await table.setting("Comment").inputValue(), "");
  await table.press("Next move");
  assert.equal(await table.setting("Comment").inputValue(), "mine");
  await restart(() => {});
  await table.press("New board");
  assert.equal(await table.text("book-size"), "3 positions");
});
