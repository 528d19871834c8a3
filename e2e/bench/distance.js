// `scripts/bench distance` measures how long five players wait for their result when PostgreSQL is far away.

import assert from "node:assert/strict";

import { createDatabase } from "../support/database.js";
import { startProxy } from "../support/delay-proxy.js";
import { JsonClient } from "../support/json-client.js";
import { scoped } from "../support/scope.js";
import { startServer } from "../support/server.js";
import { until } from "../support/until.js";

const ROUND_TRIP_MS = 80;
const TARGET_MS = 3000;
const MATCHES = 5;

/**
 * Plays a match that all but one player leave, and times it from its result to the news that it is saved.
 * @param {import("../support/server.js").Server} server
 */
function timeOneResult(server) {
  return scoped(async (scope) => {
    const room = await server.makeRoom({ seats: 5 });
    const clients = [];
    while (clients.length < 5) clients.push(await JsonClient.enter(scope, server, "join", room));
    for (const client of clients) client.send("ready");
    const [winner, ...losers] = clients;
    await winner.receives("view");
    const began = performance.now();
    for (const loser of losers) loser.send("leave");
    await winner.receives("saved");
    return Math.round(performance.now() - began);
  });
}

await scoped(async (scope) => {
  const url = new URL(await createDatabase(scope));
  const link = { delayMs: ROUND_TRIP_MS / 2, jitterMs: 0, seed: 1 };
  url.port = String((await startProxy(scope, Number(url.port), link)).port);
  const server = await startServer(scope, { databaseUrl: url.href });
  await until("the server", () => server.ask("readyz").catch(() => false));
  const times = [];
  while (times.length < MATCHES) times.push(await timeOneResult(server));
  const slowest = Math.max(...times);
  console.log(`With a round trip of ${ROUND_TRIP_MS} ms, results were saved in ${times.join(", ")} ms`);
  console.log(`The slowest took as long as ${(slowest / ROUND_TRIP_MS).toFixed(1)} round trips; the target is ${TARGET_MS} ms`);
  assert.ok(slowest <= TARGET_MS);
});
