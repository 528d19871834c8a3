// Tests wait for conditions instead of for fixed times, so a busy machine makes them slower but does not fail them.

import { setTimeout as sleep } from "node:timers/promises";

const TIMEOUT_MS = 60_000;
const POLL_MS = 25;

/**
 * Calls `check` until it gives a truthy value, and gives that value.
 * @template T
 * @param {string | (() => string)} what It completes the sentence "Gave up waiting for".
 * @param {() => T | Promise<T>} check
 * @param {number} [timeoutMs]
 */
export async function until(what, check, timeoutMs = TIMEOUT_MS) {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    const value = await check();
    if (value) return value;
    if (performance.now() > deadline) {
      throw new Error(`Gave up waiting for ${typeof what === "string" ? what : what()}`);
    }
    await sleep(POLL_MS);
  }
}
