// Verifies every golden replay with the very wasm module that the server gives to browsers.
// The native tests check the same files against the same hashes.

import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { test } from "node:test";

import { scoped } from "./support/scope.js";
import { startServer } from "./support/server.js";

/**
 * The exports of client/src/wasm_exports.rs.
 * @typedef {{ memory: WebAssembly.Memory, replay_buffer(length: number): number, verify_replay(): bigint }} Client
 */

const GOLDEN = new URL("../shared/golden/", import.meta.url);

/** @type {Record<string, string>} */
const hashes = JSON.parse(await readFile(new URL("hashes.json", GOLDEN), "utf8"));
const replays = (await readdir(GOLDEN)).filter((name) => name.endsWith(".seedcade"));
const client = await instantiate(await downloadClient());

function downloadClient() {
  return scoped(async (scope) => {
    const server = await startServer(scope);
    return (await server.ask("seedcade.wasm")).arrayBuffer();
  });
}

/**
 * Verifying a replay needs nothing from a browser, so every import is a stub that fails if it is called.
 * @param {ArrayBuffer} bytes
 */
async function instantiate(bytes) {
  const compiled = await WebAssembly.compile(bytes);
  /** @type {Record<string, Record<string, () => never>>} */
  const stubs = {};
  for (const { module, name } of WebAssembly.Module.imports(compiled)) {
    (stubs[module] ??= {})[name] = () => assert.fail(`Verifying a replay called ${module}.${name}.`);
  }
  return /** @type {Client} */ ((await WebAssembly.instantiate(compiled, stubs)).exports);
}

/** @param {Uint8Array} replay */
function finalHash(replay) {
  // The buffer is made before the memory is read, because making it may grow the memory.
  const start = client.replay_buffer(replay.length);
  new Uint8Array(client.memory.buffer).set(replay, start);
  return BigInt.asUintN(64, client.verify_replay()).toString(16).padStart(16, "0");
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
