// The two back ends, and the browser.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** A plain host, which does not even know WebAssembly's. */
const MEDIA_TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

export const launchBrowser = () =>
  chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });

export async function startServer(port = "0") {
  const args = ["serve", "--no-open", "--port", port];
  const child = spawn(process.env.QUINTA, args, { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(createInterface(child.stdout), "line");
  const stop = () => child.kill("SIGKILL") && once(child, "exit");
  return { url: line.match(/http\S+/)[0], stop, child };
}

/** Serves `folder` under a path of its own. */
export async function startSite(folder) {
  const path = "/games/five%20in%20a%20row/";
  const server = createServer(async ({ url }, response) => {
    const name = url === path ? "index.html" : basename(url);
    const file = url.startsWith(path) && (await readFile(join(folder, name)).catch(() => {}));
    response.writeHead(file ? 200 : 404, {
      "content-type": MEDIA_TYPES[extname(name)] ?? "application/octet-stream",
    });
    response.end(file || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => (server.close(), server.closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}${path}`, stop };
}
