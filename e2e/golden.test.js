// The native tests check the same files against the same hashes.

import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { test } from "node:test";

import { setting } from "./support/programs.js";

/** @typedef {{ memory: WebAssembly.Memory, buffer(length: number): number, verify(): bigint }} Rules */

const GOLDEN = new URL("../shared/golden/", import.meta.url);

/** @type {Record<string, string>} */
const hashes = JSON.parse(await readFile(new URL("hashes.json", GOLDEN), "utf8"));
const replays = (await readdir(GOLDEN)).filter((name) => name.endsWith(".seedcade"));
const { instance } = await WebAssembly.instantiate(await readFile(setting("SEEDCADE_RULES_WASM")));
const rules = /** @type {Rules} */ (instance.exports);

/** @param {Uint8Array} replay */
function finalHash(replay) {
  // Asked first, because it may grow the memory.
  const start = rules.buffer(replay.length);
  new Uint8Array(rules.memory.buffer).set(replay, start);
  return BigInt.asUintN(64, rules.verify()).toString(16).padStart(16, "0");
}

test("every golden replay has a hash", () => {
  assert.notEqual(replays.length, 0);
  assert.deepEqual(replays.toSorted(), Object.keys(hashes).toSorted());
});

for (const name of replays) {
  test(`${name} ends on its native hash in wasm`, async () => {
    assert.equal(finalHash(await readFile(new URL(name, GOLDEN))), hashes[name]);
  });
}

test("a replay that is cut short has no hash", async () => {
  const replay = await readFile(new URL(replays[0], GOLDEN));
  assert.equal(finalHash(replay.subarray(0, -10)), "0".repeat(16));
});
