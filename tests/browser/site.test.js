// What only the static site has: WebAssembly in workers, and life without a network.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { startSite } from "./hosts.js";
import { SITE, openTable } from "./table.js";

test("it can be installed, and plays offline after one visit", async (t) => {
  const site = await startSite(SITE);
  t.after(site.stop);
  const table = await openTable(t, "", { url: site.url });
  await table.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  const devtools = await table.page.context().newCDPSession(table.page);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
  site.stop();
  const offline = await table.tab(`${site.url}?from=home#level=9`);
  await offline.play("h8");
  await offline.awaitReply();
  assert.deepEqual(await offline.stones(), [1, 1]);
});

test("a new version waits for the old one's tabs, and then replaces it", async (t) => {
  const folder = await mkdtemp(join(tmpdir(), "quinta-"));
  t.after(() => rm(folder, { recursive: true }));
  await cp(SITE, folder, { recursive: true });
  const site = await startSite(folder);
  t.after(site.stop);
  const table = await openTable(t, "", { url: site.url });
  await table.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  for (const [name, from, to] of [
    ["offline.js", 'VERSION = "', 'VERSION = "new'],
    ["index.html", "<title>", "<title>New "],
  ]) {
    await writeFile(
      join(folder, name),
      (await readFile(join(folder, name), "utf8")).replace(from, to),
    );
  }
  await table.page.evaluate(async () => {
    const registration = await (await navigator.serviceWorker.ready).update();
    while (!registration.waiting) await new Promise((done) => setTimeout(done, 20));
  });
  await table.reload();
  assert.equal(await table.page.title(), "Quinta");
  for (let tries = 0; (await table.page.title()) !== "New Quinta"; tries++) {
    assert.ok(tries < 30);
    await table.page.goto("about:blank");
    await sleep(200);
    await table.page.goto(site.url);
  }
  assert.equal((await table.page.evaluate(() => caches.keys())).length, 1);
});

test("the engine searches the same nodes as the native one", async (t) => {
  const { page } = await openTable(t);
  const { nodes } = await page.evaluate(async () =>
    new (await import("./backend.js")).Search("page/bench").find({}),
  );
  assert.equal(
    nodes,
    JSON.parse(execFileSync(process.env.QUINTA, ["bench", "--json"], { stdio: "pipe" })).nodes,
  );
});

test("a search that is called off ends by itself", async (t) => {
  const table = await openTable(t);
  // With the clock at rest, no worker can be lost for being late.
  await table.page.clock.install();
  await table.page.clock.pauseAt(Date.now() + 1000);
  const ending = table.page.evaluate(async () => {
    const search = new (await import("./backend.js")).Search("page/analysis");
    return search.run({ link: { moves: "h8i9" }, lines: 10 }, () => search.abandon());
  });
  assert.equal(await ending, false);
});
