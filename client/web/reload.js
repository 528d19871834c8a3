// Reloads that the player did not ask for.

import { withStorage } from "./storage.js";

const KEY = "seedcade.reloaded";
const LEAST_MS_BETWEEN_RELOADS = 60_000;

/** Reloads the page once it is visible. It does nothing if it has just done so, which leaves the player the Retry button. */
export function reloadUnlessLooping() {
  if (document.hidden) return document.addEventListener("visibilitychange", reloadUnlessLooping, { once: true });
  // Where storage is blocked a loop cannot be noticed, so there is no reload at all.
  withStorage("sessionStorage", (storage) => {
    if (Date.now() - Number(storage.getItem(KEY)) < LEAST_MS_BETWEEN_RELOADS) return;
    storage.setItem(KEY, String(Date.now()));
    location.reload();
  });
}
