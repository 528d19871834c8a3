// `scripts/bench pin COMMIT` fills that release's server with players, matches and open rooms, stops it, and keeps what
// it leaves in e2e/released/COMMIT. e2e/released.test.js opens every such folder with today's server.

import assert from "node:assert/strict";
import { cp, readdir } from "node:fs/promises";
import { join } from "node:path";

import { banAndDelete, createAccount, createAccounts } from "../released/accounts.js";
import { FIXED_LINKS, hashOfReplay, recordAnswers } from "../released/answers.js";
import { DATABASES, RELEASES, saveExpected, saveStorage } from "../released/fixture.js";
import { playMatches, playToTheEnd } from "../released/matches.js";
import { openRooms, recordRoom } from "../released/rooms.js";
import { seatPlayers } from "../released/seating.js";
import { createDatabase } from "../support/database.js";
import { startProxy } from "../support/delay-proxy.js";
import { scoped, temporaryFolder } from "../support/scope.js";
import { startServer } from "../support/server.js";

/** @import { Scope } from "../support/scope.js" */
/** @import { Server } from "../support/server.js" */

const [, , release] = process.argv;
assert.ok(release, "Name the release to pin.");

await scoped(async (scope) => {
  // The files are copied into the checkout only once all of them have been made.
  const draft = await temporaryFolder(scope);
  const outcomes = await Promise.allSettled(DATABASES.map((database) => scoped((scope) => pin(scope, database, join(draft, database)))));
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  await cp(draft, join(RELEASES, release), { recursive: true, force: false, errorOnExist: true });
  console.log(`Pinned in e2e/released/${release}`);
});

/**
 * @param {Scope} scope
 * @param {string} database
 * @param {string} fixture
 */
async function pin(scope, database, fixture) {
  const dataFolder = await temporaryFolder(scope);
  const databaseUrl = database === "postgres" ? await createDatabase(scope) : undefined;
  const link = databaseUrl ? await linkTo(scope, databaseUrl) : undefined;
  const server = await startServer(scope, { dataFolder, databaseUrl: link?.url, settings: FIXED_LINKS });

  const accounts = await createAccounts(server);
  await playMatches(server, accounts);
  await banAndDelete(server, accounts);
  const answers = await recordAnswers(server, Object.values(accounts));

  const rooms = await openRooms(scope, server, accounts);
  const result = link && (await finishMatchDuringOutage(scope, server, link.cut));
  await rooms.playLastStretch();
  await server.stop("SIGTERM");
  if (result) {
    assert.ok((await readdir(dataFolder)).includes("rooms.json"));
    assert.equal((await readdir(join(dataFolder, "spool"))).length, 1);
  }
  await saveStorage(fixture, { dataFolder, databaseUrl });

  // The released server is started again, to record the state from which each room must go on.
  const restarted = await startServer(scope, { dataFolder, databaseUrl });
  const lobby = await recordRoom(scope, restarted, rooms.lobby);
  const running = [];
  for (const room of rooms.running) running.push(await recordRoom(scope, restarted, room));
  await saveExpected(fixture, {
    accounts: Object.values(accounts),
    ...answers,
    lobby,
    running,
    ...(result && { spooled: { result, replayHash: await hashOfReplay(restarted, result.match) } }),
  });
}

/**
 * Puts a proxy in front of the database, so that the connection can be cut.
 * @param {Scope} scope
 * @param {string} databaseUrl
 */
async function linkTo(scope, databaseUrl) {
  const url = new URL(databaseUrl);
  const { port, cut } = await startProxy(scope, Number(url.port), { delayMs: 0, jitterMs: 0, seed: 0 });
  return { url: Object.assign(url, { port }).href, cut };
}

/**
 * Leaves a result in the spool, the folder where results wait while the database is down. The match is between two new
 * programs, at a game that no other program has finished, so storing it changes none of the recorded answers.
 * @param {Scope} scope
 * @param {Server} server
 * @param {() => void} cutDatabase
 */
async function finishMatchDuringOutage(scope, server, cutDatabase) {
  const rivals = { one: await createAccount(server, { program: true }), other: await createAccount(server, { program: true }) };
  const room = await seatPlayers(scope, server, rivals, { game: "acorn", players: Object.keys(rivals) });
  cutDatabase();
  await playToTheEnd(room);
  return room.clients[0].receives("result");
}
