// The token with which this browser acts as its player. It is in local storage, and a copy is in a cookie that the server
// sets, because Safari deletes local storage after seven days without a visit. See server/src/http/token_cookie.rs.

import { mayBeFromCache } from "./installation.js";
import { ARCADE_PATH, withStorage } from "./storage.js";

const KEY = `seedcade.token:${ARCADE_PATH}`;
const COOKIE_ROUTE = `remember/${location.protocol.replace(":", "")}-${location.port || "default"}/token`;
const SAME_ORIGIN = { "Seedcade-Same-Origin": "1" };
const TIMEOUT_MS = 10_000;

/** Each write of the cookie waits for the one before, so that the newest token is the one that stays. */
let lastWrite = Promise.resolve();

export function stored() {
  return withStorage("localStorage", (storage) => storage.getItem(KEY));
}

/** Gives the saved token, if there is one, and renews its cookie. */
export async function load() {
  const token = stored() || (await readCookie());
  if (token) save(token);
  return token || null;
}

/** @param {string} token */
export function save(token) {
  withStorage("localStorage", (storage) => storage.setItem(KEY, token));
  // If this fails, the next visit tries again.
  lastWrite = lastWrite.then(() => writeCookie(token)).catch(() => {});
  // Firefox would ask the player. Other browsers decide in silence.
  if (!navigator.userAgent.includes("Firefox/")) navigator.storage?.persist?.().catch(() => {});
}

/** @param {(token: string | null) => void} report It gets each token that another tab saves. */
export function listen(report) {
  addEventListener("storage", ({ key, newValue }) => key === KEY && report(newValue));
}

/** @param {string} token */
async function writeCookie(token) {
  const headers = { ...SAME_ORIGIN, Authorization: `Bearer ${token}` };
  await fetch(COOKIE_ROUTE, { method: "PUT", headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
}

async function readCookie() {
  const answer = await fetch(COOKIE_ROUTE, { headers: SAME_ORIGIN, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => null);
  if (answer?.ok) return answer.text();
  // A proxy may not pass this route on. And Safari deletes the cache along with the token, so a cached page has lost none.
  const isRefused = answer !== null && answer.status < 500 && answer.status !== 429;
  if (isRefused || mayBeFromCache) return null;
  // Starting now would make a new guest, whose token would replace the one in the cookie.
  throw new Error("The server did not answer when asked for your player.");
}
