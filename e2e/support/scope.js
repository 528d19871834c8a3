// A scope collects clean-up steps for whatever a test starts. They run newest first, even if the test fails.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** @typedef {{ defer(cleanUp: () => unknown): void }} Scope */

/**
 * @template T
 * @param {(scope: Scope) => Promise<T>} body
 */
export async function scoped(body) {
  /** @type {(() => unknown)[]} */
  const cleanUps = [];
  /** @type {unknown[]} */
  const errors = [];
  /** @param {unknown} error */
  const keep = (error) => void errors.push(error);
  const value = await body({ defer: (cleanUp) => cleanUps.unshift(cleanUp) }).catch(keep);
  for (const cleanUp of cleanUps) await Promise.resolve().then(cleanUp).catch(keep);
  if (errors.length > 0) throw errors[0];
  return /** @type {T} */ (value);
}

/** @param {Scope} scope */
export async function temporaryFolder(scope) {
  const folder = await mkdtemp(join(tmpdir(), "seedcade-"));
  scope.defer(() => rm(folder, { recursive: true, force: true }));
  return folder;
}
