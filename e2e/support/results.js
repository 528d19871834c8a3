// Checking that everyone tells the same story of a match.

import assert from "node:assert/strict";

/** @import { Result } from "./guest.js" */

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
