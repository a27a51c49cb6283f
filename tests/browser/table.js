// A server and a browser for one file of tests, and a page as a player sees it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { chromium } from "playwright-core";

export async function startServer(port = "0") {
  const args = ["serve", "--no-open", "--port", port];
  const child = spawn(process.env.QUINTA, args, { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(createInterface(child.stdout), "line");
  const stop = () => child.kill() && once(child, "exit");
  return { url: line.match(/http\S+/)[0], stop };
}

let server;
let browser;

before(async () => {
  server = await startServer();
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
});

after(async () => {
  await browser?.close();
  await server?.stop();
});

/** Opens the page at `#fields`. The test fails on a script error or a request to another site. */
export async function openTable(test, fields = "", { url = server.url, ...options } = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (line) => /Content.Security/i.test(line.text()) && faults.push(line.text()));
  page.on("request", (request) => request.url().includes(url) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${url}#${fields}`);
  return new Table(page).settle();
}

export class Table {
  constructor(page) {
    this.page = page;
  }

  /** Waits until every action so far has been answered. */
  async settle() {
    await this.page.locator("#points[aria-busy=false]").waitFor({ state: "attached" });
    return this;
  }

  /** Waits until the element shows this text. */
  sees(id, text) {
    return this.page.locator(`#${id}`, { hasText: text }).waitFor();
  }

  text(id) {
    return this.page.locator(`#${id}`).innerText();
  }

  point(name) {
    return this.page.locator(`[role=gridcell][aria-label^="${name},"]`);
  }

  /** The points that a screen reader describes with `word`, row by row. */
  points(word) {
    const cells = this.page.locator(`[role=gridcell][aria-label*=", ${word}"]`);
    return cells.evaluateAll((all) => all.map((cell) => cell.ariaLabel.split(", ")[0]));
  }

  /** Black's and White's. */
  async stones() {
    return [(await this.points("black")).length, (await this.points("white")).length];
  }

  async play(names) {
    for (const name of names.split(" ")) await this.point(name).click();
    await this.settle();
  }

  async awaitReply() {
    await this.sees("status", /your turn|wins|Draw/);
    await this.settle();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(name) {
    await this.button(name).click();
    await this.settle();
  }

  setting(name) {
    return this.page.getByLabel(name, { exact: true });
  }

  async choose(name, label) {
    await this.setting(name).selectOption({ label });
    await this.settle();
  }

  async flip(name) {
    await this.page.getByRole("switch", { name }).click();
    await this.settle();
  }

  async load(file) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.press("Load");
    await (await chooser).setFiles(file);
    await this.sees("notice", file.name);
  }
}
