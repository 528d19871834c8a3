// Keeps a page up to date. When the event feed says that something changed, it fetches the page again.
//
// The server puts these on the `main` element:
//
// - `data-after`: the feed's cursor from just before the page's data was read, so that no change falls in between.
// - `data-only-game`: the game whose matches can change the page. Without it, every match can.
// - `data-check-in`: the seconds until the page changes with no event, as it does at midnight.

import * as feed from "./feed.js";
import { patch } from "./patch.js";

/** The pause between two fetches doubles while changes keep coming, so that a busy class stays within its request limit. */
const SHORTEST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 16_000;
const FETCH_TIMEOUT_MS = 15_000;
const FLASH_MS = 1600;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let isStale = false;
/** Whether a fetch, or the pause after one, is under way. */
let isBusy = false;
let checkTimer = 0;

document.addEventListener("visibilitychange", () => (document.hidden ? feed.stop() : refreshSoon()));
if (!document.hidden) follow();

function follow() {
  const { after, checkIn } = main.dataset;
  clearTimeout(checkTimer);
  if (checkIn) checkTimer = setTimeout(refreshSoon, Number(checkIn) * 1000);
  if (after) feed.listen(after, { changed: (event) => concernsPage(event) && refreshSoon(), lost: refreshSoon });
  else feed.stop();
}

/** @param {feed.FeedEvent} [event] */
function concernsPage(event) {
  const { onlyGame } = main.dataset;
  // A new leader comes with the event that caused it.
  return event?.type !== "board.leader" && (!event?.game || !onlyGame || event.game === onlyGame);
}

async function refreshSoon() {
  isStale = true;
  if (isBusy) return;
  isBusy = true;
  for (let pause = SHORTEST_PAUSE_MS; isStale && !document.hidden; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    isStale = false;
    await refresh().catch(() => (isStale = true));
    // The random part keeps a whole class from asking at the same moment.
    await new Promise((resolve) => setTimeout(resolve, pause * (1 + Math.random() / 4)));
  }
  isBusy = false;
}

/** Throws if it is worth trying again. The reader then keeps the old page, which is of more use than an error. */
async function refresh() {
  const answer = await fetch(location.href, { cache: "no-store", signal: AbortSignal.timeout(FETCH_TIMEOUT_MS) });
  if (answer.status === 429 || answer.status >= 500) throw new Error(`The server answered ${answer.status}.`);
  // The reader's key is revoked or their player is banned, so what the page shows must go too.
  if (answer.status === 401 || answer.status === 403) return location.reload();
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const fresh = page.querySelector("main");
  if (!fresh) throw new Error("The answer is not one of this server's pages.");
  // After an upgrade, the new page may need new styles.
  if (styleOf(page) !== styleOf(document)) return location.reload();
  const before = valuesOfRows();
  patch(main, fresh);
  document.title = page.title;
  for (const [row, value] of valuesOfRows()) if (value !== before.get(row)) flash(row);
  if (!document.hidden) follow();
}

/** @param {Document} page */
function styleOf(page) {
  return page.querySelector("link[rel=stylesheet]")?.getAttribute("href");
}

function valuesOfRows() {
  return new Map([...main.querySelectorAll("tr[id]")].map((row) => [row, row.querySelector(".value")?.textContent ?? ""]));
}

/** @param {Element} row */
function flash(row) {
  if (!matchMedia("(prefers-reduced-motion)").matches) row.animate([{ backgroundColor: "#35e4ff55", offset: 0 }], FLASH_MS);
}
