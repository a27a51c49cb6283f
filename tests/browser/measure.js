// The measurements of `scripts/measure-site`. Times are taken in the page, up to the frame that shows
// the result.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { launchBrowser, startSite } from "./hosts.js";

const [, , folder] = process.argv;
const [site, browser] = [await startSite(folder), await launchBrowser()];
const page = await (await browser.newContext()).newPage();
const settle = () => page.locator("#points[aria-busy=false]").waitFor();

function report(what, values, unit = "ms") {
  const sorted = values.toSorted((one, other) => one - other);
  const [median, most] = [sorted[sorted.length >> 1], sorted.at(-1)].map((value) =>
    value.toPrecision(3),
  );
  console.log(`${what}: median ${median} ${unit}, at most ${most}, of ${values.length}`);
}

/** From a click on `selector` until the board has changed and is painted. */
async function timeClick(selector) {
  const time = await page.evaluate(async (selector) => {
    const changed = new Promise((done) =>
      new MutationObserver((_, observer) => done(observer.disconnect())).observe(
        document.getElementById("points"),
        {
          subtree: true,
          attributeFilter: ["class"],
        },
      ),
    );
    const start = performance.now();
    document.querySelector(selector).click();
    await changed;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
  }, selector);
  await settle();
  return time;
}

/** Five variations at each of the first six moves, and lines of six more: 113,281 moves in all. */
function library(depth = 0) {
  const move = (index) =>
    `;${"BW"[depth % 2]}[${"acegikmbdfhj"[depth]}${"adgjm"[(index + depth) % 5]}]C[note]`;
  if (depth >= 6) return depth < 12 ? move(0) + library(depth + 1) : "";
  return [0, 1, 2, 3, 4].map((index) => `(${move(index)}${library(depth + 1)})`).join("");
}

const packed = (path) => gzipSync(readFileSync(path)).length;
const total = readdirSync(folder).reduce((sum, name) => sum + packed(join(folder, name)), 0);
console.log(
  `Download: ${total} bytes by gzip; the weights alone ${packed(new URL("../../src/eval/weights.bin", import.meta.url))}`,
);

await page.addInitScript(() =>
  new MutationObserver(() => {
    if (document.querySelector("#points[aria-busy=false] .empty"))
      requestAnimationFrame(() => (window.playableAt ??= performance.now()));
  }).observe(document, { subtree: true, attributeFilter: ["aria-busy"] }),
);
await page.goto(`${site.url}#opponent=friend`);
await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
const loads = [];
while (loads.length < 10) {
  await page.reload();
  loads.push(await (await page.waitForFunction(() => window.playableAt)).jsonValue());
}
report("From a cached load to a playable board", loads);

const taps = [];
for (const row of [2, 5, 8, 11]) {
  for (const column of "acegikm") taps.push(await timeClick(`[aria-label^="${column}${row},"]`));
}
report("From a tap to its stone", taps);

const buffer = Buffer.from(`(;GM[4]SZ[15]${library()})`);
await page.locator("#file").setInputFiles({ name: "library.sgf", mimeType: "text/plain", buffer });
await page.locator("#line .other").first().waitFor();
await settle();
const steps = [];
for (let round = 0; round < 3; round++) {
  for (const selector of [
    ...Array(11).fill("#back"),
    "#line .other",
    ...Array(11).fill("#forward"),
  ]) {
    steps.push(await timeClick(selector));
  }
}
report(`A step in a library of ${`${buffer}`.split(";").length - 2} moves`, steps);

const ratios = [];
while (ratios.length < 5) {
  const native = JSON.parse(
    execFileSync(process.env.QUINTA, ["bench", "--json"], { stdio: "pipe" }),
  );
  const ours = await page.evaluate(async () =>
    new (await import("./backend.js")).Search("page/bench").find({}),
  );
  const [nativeSpeed, speed] = [native, ours].map(
    ({ nodes, milliseconds }) => nodes / milliseconds,
  );
  console.log(
    `Nodes: ${ours.nodes} at ${speed.toFixed(0)} a ms; native ${native.nodes} at ${nativeSpeed.toFixed(0)} (${native.vector_path})`,
  );
  ratios.push(speed / nativeSpeed);
}
report("Speed beside the native build", ratios, "times");

await browser.close();
site.stop();
