// The service worker, which keeps the site for use offline. A new version takes over once every tab
// of the old one is closed, so that no page mixes the two.

// `scripts/package-web` fills these in.
const VERSION = "";
/** @type {string[]} */
const FILES = [];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Several copies of the site may share a host, and so its caches. */
const prefix = `quinta ${worker.registration.scope} `;

async function keep() {
  const requests = ["./", ...FILES].map((file) => new Request(file, { cache: "no-cache" }));
  await (await caches.open(prefix + VERSION)).addAll(requests);
}

async function dropOthers() {
  const names = await caches.keys();
  const old = names.filter((name) => name.startsWith(prefix) && name !== prefix + VERSION);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const kept = await caches.match(request, {
    cacheName: prefix + VERSION,
    ignoreSearch: true,
    ignoreVary: true,
  });
  // Some hosts redirect index.html to its folder, and a page may not be answered with that.
  return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(request));
}

worker.addEventListener("install", (event) => event.waitUntil(keep()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOthers()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
