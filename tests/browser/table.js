// A back end and a browser for one file of tests, and a page as a player sees it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before } from "node:test";
import { launchBrowser, startServer, startSite } from "./hosts.js";

/** The folder of the static site, if that is tested and not `quinta serve`. */
export const SITE = process.env.SITE;

let host;
let browser;

before(async () => {
  host = await (SITE ? startSite(SITE) : startServer());
  browser = await launchBrowser();
});

after(async () => {
  await browser?.close();
  await host?.stop();
});

/**
 * Opens the page at `#fields`. Its rows count from the top, as a link's do, unless `rows` is empty.
 * The test fails on a script error or a request to another site.
 */
export async function openTable(
  test,
  fields = "",
  { url = host.url, rows = "top", ...options } = {},
) {
  const { origin } = new URL(url);
  const origins = [{ origin, localStorage: [{ name: "quinta-rows", value: rows }] }];
  const storageState = { cookies: [], origins };
  const context = await browser.newContext({ reducedMotion: "reduce", storageState, ...options });
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error()));
  context.on(
    "console",
    (line) => /Content.Security/i.test(line.text()) && faults.push(line.text()),
  );
  context.on("request", (request) => request.url().includes(origin) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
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
    await this.page.locator("#looks").evaluate((looks) => (looks.open = true));
    await this.page.getByRole("switch", { name }).click();
    await this.settle();
  }

  async type(keys) {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
    await this.settle();
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  /** Another tab of the same browser. */
  async tab(url = this.page.url()) {
    const other = new Table(await this.page.context().newPage());
    await other.page.goto(url);
    return other.settle();
  }

  /** The line at hand, with the variations beside it. */
  async line() {
    return (await this.page.locator("#line button").allInnerTexts()).join(" ");
  }

  async load(name, contents) {
    await this.page
      .locator("#file")
      .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });
    await this.settle();
  }

  /** Sends the page a `paste` or a `drop` of `text`, as a file if it has a name. */
  async transfer(kind, text, name) {
    await this.page.evaluate(
      ([kind, text, name]) => {
        const data = new DataTransfer();
        if (name) data.items.add(new File([text], name));
        else data.setData("text/plain", text);
        const options = { bubbles: true, clipboardData: data, dataTransfer: data };
        document.body.dispatchEvent(
          new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, options),
        );
      },
      [kind, text, name],
    );
    await this.settle();
  }

  /** The bytes of the file that a press on `button` downloads. */
  async download(button) {
    const started = this.page.waitForEvent("download");
    await this.press(button);
    return readFile(await (await started).path());
  }

  async save(format) {
    await this.press("Save");
    await this.setting("Format").selectOption(format);
    const bytes = await this.download("Download");
    await this.press("Close");
    return bytes;
  }
}
