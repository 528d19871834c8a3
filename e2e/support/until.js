// Waiting on conditions rather than for fixed times, so that a busy machine only makes tests slower.

import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 60_000;
const POLL_MS = 25;

/**
 * Gives the first truthy value of `probe`.
 * @template T
 * @param {string | (() => string)} what Completes "gave up waiting for".
 * @param {() => T | Promise<T>} probe
 * @param {number} [patienceMs]
 */
export async function until(what, probe, patienceMs = PATIENCE_MS) {
  const deadline = performance.now() + patienceMs;
  for (;;) {
    const value = await probe();
    if (value) return value;
    if (performance.now() > deadline) {
      throw new Error(`Gave up waiting for ${typeof what === "string" ? what : what()}`);
    }
    await sleep(POLL_MS);
  }
}
