// The HTML report of a tournament, opened from its file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const NAME = "</script><img src=x>&lt;";

test("a report replays every game, keeps names as text and needs no other file", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "quinta-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [file, out] = [join(folder, "t.toml"), join(folder, "out")];
  writeFileSync(file, `player = [{ level = "medium", name = "${NAME}" }, { level = "points" }]`);
  const options = ["--games", "4", "--concurrency", "1", "--out", out];
  execFileSync(process.env.QUINTA, ["match", file, ...options]);
  const lines = readFileSync(join(out, "results.jsonl"), "utf8").trim().split("\n");
  const games = lines.slice(1).map((line) => JSON.parse(line));

  const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium";
  const browser = await chromium.launch({ executablePath });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const events = [];
  page.on("request", (request) => events.push(request.url()));
  page.on("pageerror", (error) => events.push(error.message));
  const url = pathToFileURL(join(out, "report.html")).href;
  await page.goto(url);
  const stones = () =>
    page.$$eval("#board circle", (circles) =>
      circles.map((circle) => ["cx", "cy"].map((axis) => Number(circle.getAttribute(axis)))),
    );

  assert.equal(games.length, 4);
  for (const [index, { moves, opening }] of games.entries()) {
    await page.selectOption("#games", { index });
    assert.deepEqual(await stones(), moves);
    assert.equal(await page.locator("#board .win").count(), 1);
    const [x, y] = moves.at(-1);
    assert.ok((await page.textContent("#caption")).includes(`: ${"abcdefghijklmno"[x]}${y + 1} (`));
    assert.match(await page.textContent("#caption"), /score \+M1, depth 1/);
    assert.equal(await page.locator("#scores polyline[points*=' ']").count(), 1);
    await page.click("#first");
    await page.click("#forward");
    await page.keyboard.press("ArrowRight");
    assert.deepEqual(await stones(), moves.slice(0, opening + 2));
    await page.click("#last");
    await page.click("#back");
    assert.deepEqual(await stones(), moves.slice(0, -1));
  }
  await page.fill("#filter", "3. <");
  assert.equal(await page.locator("#games option").count(), 1);
  for (const place of ["table", "#caption", "#games"]) {
    assert.ok((await page.textContent(place))?.includes(NAME), place);
  }
  assert.ok((await page.textContent("figure"))?.includes(NAME));
  assert.deepEqual(events, [url]);
});
