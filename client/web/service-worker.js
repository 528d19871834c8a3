// Keeps one whole version of the client, so that the game opens when the server cannot be reached.
//
// The page always comes from the server if that answers. The page names its files by version, so those can come from the
// cache without ever mixing two versions. Every other request is left alone.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// The server's build script fills these in, which also makes each version's worker a new one to the browser.
const VERSION = "%VERSION%";
const FILES = "%FILES%".split(" ");

const ROOT = worker.registration.scope;
const FOLDER = `${ROOT}client/${VERSION}/`;
/** Caches belong to the whole origin, which may have other arcades. */
const CACHE_PREFIX = `seedcade ${ROOT} `;
const CACHE = CACHE_PREFIX + VERSION;
const LONGEST_WAIT_FOR_PAGE_MS = 5000;

worker.addEventListener("install", (event) => event.waitUntil(fillCache()));
worker.addEventListener("activate", (event) => event.waitUntil(deleteOlderCaches()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && request.url.split(/[?#]/)[0] === ROOT) event.respondWith(loadPage(request));
  else if (request.url.startsWith(FOLDER)) event.respondWith(cached(request.url).then((file) => file ?? fetch(request)));
});

async function fillCache() {
  const cache = await caches.open(CACHE);
  // This stores all the files or none. The system keeps its own copies of the icons.
  await cache.addAll(FILES.filter((name) => !name.endsWith(".png")).map((name) => FOLDER + name));
  await worker.skipWaiting();
}

async function deleteOlderCaches() {
  const older = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function loadPage(request) {
  const asking = fetch(request);
  /** @type {Promise<null>} */
  const tooLate = new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_FOR_PAGE_MS, null));
  const answer = await Promise.race([asking.catch(() => null), tooLate]);
  // A proxy answers with 502 or the like while the server behind it is down.
  if (answer && answer.status < 500) return answer;
  const page = await cached(`${FOLDER}index.html`);
  // A new response has no address of its own, so the page's links stay relative to the request's.
  return page ? new Response(page.body, page) : asking;
}

/** @param {string} url */
function cached(url) {
  return caches.match(url, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
}
