// Checks that the client, the API and the replay agree on a match's result.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";

import { run } from "./programs.js";
import { scoped, temporaryFolder } from "./scope.js";

/** @import { Result } from "./json-client.js" */

/**
 * Checks a results screen's status against what the server announced and what its API returns.
 * @param {string} status
 * @param {Result} result
 * @param {import("./server.js").Server} server
 */
export async function assertRecorded(status, result, server) {
  const lines = result.standings.map(({ place, player, score }) => {
    const name = result.players.find(({ id }) => id === player)?.name ?? "Bot";
    return `${place}. ${name} ${score}`;
  });
  const shown = /^Results\. Room \w+\. (.*?\d)\. (?:Saved|Not on)/.exec(status)?.[1];
  assert.equal(shown?.replaceAll(/\. Bot \w+/g, ". Bot"), lines.join(", "), status);
  assert.deepEqual((await server.api(`matches/${result.match}`)).standings, result.standings);
}

/**
 * @param {import("./server.js").ApiClient} server
 * @param {string} match
 */
export async function downloadReplay(server, match) {
  return Buffer.from(await (await server.ask(`api/v1/matches/${match}/replay`)).arrayBuffer());
}

/**
 * Checks that `seedcade-server verify` plays a stored match's replay to the standings that the API returns.
 * @param {import("./server.js").Server} server
 * @param {string} match
 * @param {string | null} [seedHash] What the lobby announced, in a game with a secret seed.
 */
export function assertReplayVerifies(server, match, seedHash) {
  return scoped(async (scope) => {
    const file = join(await temporaryFolder(scope), `${match}.seedcade`);
    await writeFile(file, await downloadReplay(server, match));
    const args = ["verify", file, ...(seedHash ? ["--seed-hash", seedHash] : [])];
    const report = JSON.parse((await run(server.program, args, { env: {}, timeout: 60_000 })).stdout);
    assert.equal(report.match, match);
    assert.deepEqual(report.standings, (await server.api(`matches/${match}`)).standings);
  });
}
