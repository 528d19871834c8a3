// Tests upgrades. A pinned release is one whose data `scripts/bench pin` has saved in released/. Today's server must open
// that data and go on from it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";

import { FIXED_LINKS, assertStillHas, hashOfReplay, withoutBannedNames } from "./released/answers.js";
import { Autoplayer } from "./released/autoplay.js";
import { DATABASES, RELEASES, pinnedReleases, readExpected, restoreStorage } from "./released/fixture.js";
import { rejoin } from "./released/rooms.js";
import { assertReplayVerifies } from "./support/results.js";
import { scoped } from "./support/scope.js";
import { startServer } from "./support/server.js";
import { until } from "./support/until.js";

/** @import { Account } from "./released/accounts.js" */
/** @import { Expected } from "./released/fixture.js" */
/** @import { PinnedRoom } from "./released/rooms.js" */
/** @import { JsonClient, Standing } from "./support/json-client.js" */
/** @import { Scope } from "./support/scope.js" */
/** @import { Server } from "./support/server.js" */

const timeout = 180_000;
const STATUS_OF_TOKEN = { active: 200, banned: 403, deleted: 401 };
/** @type {{ database: (typeof DATABASES)[number], cluster: string }[]} */
const UPGRADES = [...DATABASES.map((database) => ({ database, cluster: "" })), { database: "postgres", cluster: "127.0.0.1:0" }];

const releases = await pinnedReleases();
assert.notEqual(releases.length, 0);

describe("after an upgrade", { concurrency: true }, () => {
  for (const release of releases) {
    for (const { database, cluster } of UPGRADES) {
      test(`from ${release} on ${database}${cluster ? ", to a cluster" : ""}`, { timeout, concurrency: 1 }, (t) =>
        scoped(async (scope) => {
          const fixture = join(RELEASES, release, database);
          const expected = await readExpected(fixture);
          assertNothingIsEmpty(expected);
          const settings = { ...FIXED_LINKS, SEEDCADE_CLUSTER: cluster };
          const server = await startServer(scope, { ...(await restoreStorage(scope, fixture, database)), settings });
          await until("the server to be ready", async () => (await statusOf(server, "readyz")) === 200);

          // A lobby gives away the seat of a player who stays away for 20 s, so its players come back first.
          /** @type {JsonClient[]} */
          let waiting = [];
          await t.test("the lobby is as it was", async () => void (waiting = await rejoinAsPinned(scope, server, expected.lobby)));
          if (database === "postgres") await t.test("the spooled result is stored", () => checkSpooled(server, expected));
          await t.test("every recorded answer is still given", () => checkAnswers(server, expected));
          await t.test("the stored matches are on the boards of months, and in tallies", () => checkNewBoards(server));
          await t.test("every replay is unchanged, and verifies", () => checkReplays(server, expected));
          await t.test("tokens and recovery codes work, unless banned or deleted", () => checkTokens(server, expected.accounts));
          await t.test("every name is still its owner's", () => checkNames(server, expected.accounts));
          // These come last, because their results change the boards.
          await t.test("the lobby starts a match", () => checkLobbyStarts(waiting));
          await t.test("every running match goes on from where it stopped, to a stored result", () => checkRunning(scope, server, expected.running));
          assert.doesNotMatch(server.output.stderr, /ERROR|panicked/);
        }),
      );
    }
  }
});

/** @param {import("./support/server.js").Server} server */
async function checkNewBoards(server) {
  await until("the backlog to be done", async () => !(await server.api("leaderboards")).updating);
  const board = "leaderboards/five-point-five?board=rating";
  const { entries } = await server.api(board);
  assert.ok(entries.length > 0 && entries.every((/** @type {{ uncertainty: number }} */ entry) => entry.uncertainty > 0));
  // A release's matches are all pinned within minutes.
  assert.deepEqual((await server.api(`${board}&period=month&date=${entries[0].at.slice(0, 10)}`)).entries, entries);
  const { rivals } = await server.api(`players/${entries[0].player.id}/rivals`);
  assert.ok(rivals[0].wins > 0);
}

/**
 * The checks below loop over these lists, so each would pass without checking anything if its list were empty.
 * @param {Expected} expected
 */
function assertNothingIsEmpty({ accounts, answers, replayHashes, lobby, running }) {
  const recoveryCodes = accounts.filter(({ recoveryCode }) => recoveryCode);
  for (const [name, list] of Object.entries({ answers, replayHashes, recoveryCodes, lobbySeats: lobby.seats, running })) {
    assert.notEqual(Object.keys(list).length, 0, `The fixture has no ${name}`);
  }
  assert.deepEqual(new Set(accounts.map(({ state }) => state)), new Set(Object.keys(STATUS_OF_TOKEN)));
}

/**
 * @param {Server} server
 * @param {Expected} expected
 */
async function checkSpooled(server, { spooled }) {
  assert.ok(spooled);
  const { match, standings, players } = spooled.result;
  const stored = await untilStored(server, match);
  assertStillHas(stored, { standings, unranked: null }, "the spooled match");
  assert.equal(stored.ratings.length, players.length);
  assert.equal(await hashOfReplay(server, match), spooled.replayHash);
  await assertReplayVerifies(server, match);
}

/**
 * @param {Server} server
 * @param {Expected} expected
 */
async function checkAnswers(server, { accounts, answers, replayHashes, spooled }) {
  for (const [path, answer] of Object.entries(answers)) assertStillHas(await server.api(path), withoutBannedNames(answer, accounts), path);
  const newestFirst = [...(spooled ? [spooled.result.match] : []), ...Object.keys(replayHashes)];
  assertStillHas(await server.api("matches?limit=200"), { matches: newestFirst.map((id) => ({ id })) }, "all matches");
}

/**
 * @param {Server} server
 * @param {Expected} expected
 */
async function checkReplays(server, { replayHashes }) {
  for (const [match, hash] of Object.entries(replayHashes)) {
    assert.equal(await hashOfReplay(server, match), hash, match);
    await assertReplayVerifies(server, match);
  }
}

/**
 * @param {Server} server
 * @param {Account[]} accounts
 */
async function checkTokens(server, accounts) {
  for (const { id, name, program, state, tokens, recoveryCode } of accounts) {
    const recovered = recoveryCode ? [(await server.api("tokens", { recovery_code: recoveryCode })).token] : [];
    for (const token of [...tokens, ...recovered]) {
      const request = { headers: { Authorization: `Bearer ${token}` } };
      assert.equal(await statusOf(server, "api/v1/players/me", request), STATUS_OF_TOKEN[state], name);
      if (state === "active") assertStillHas(await (await server.ask("api/v1/players/me", request)).json(), { id, name, program }, name);
    }
  }
}

/**
 * @param {Server} server
 * @param {Account[]} accounts
 */
async function checkNames(server, accounts) {
  for (const { id, name } of accounts.filter(({ state }) => state === "active")) {
    /** @type {{ players: Account[] }} */
    const { players } = await server.api(`players?name=${encodeURIComponent(name)}`);
    assert.equal(players.find((player) => player.id === id)?.name, name);
    assert.equal(await statusOf(server, "api/v1/players", { method: "POST", body: JSON.stringify({ name }) }), 409, name);
  }
}

/** @param {JsonClient[]} clients */
async function checkLobbyStarts(clients) {
  assert.notEqual(clients.length, 0);
  for (const client of clients) client.send("ready");
  await Promise.all(clients.map((client) => client.receives("view")));
}

/**
 * @param {Scope} scope
 * @param {Server} server
 * @param {PinnedRoom[]} rooms
 */
async function checkRunning(scope, server, rooms) {
  const clientsOfRooms = [];
  for (const room of rooms) clientsOfRooms.push(await rejoinAsPinned(scope, server, room));
  await Promise.all(clientsOfRooms.map((clients, index) => playOnAndLeave(rooms[index], clients)));

  for (const { game, seats: [{ lobby }] } of rooms) {
    assert.ok(lobby.playing);
    /** @type {{ standings: Standing[] }} */
    const { standings } = await untilStored(server, lobby.playing);
    const seated = standings.toSorted((one, other) => one.seat - other.seat).map(({ player }) => player);
    assert.deepEqual(seated, lobby.seats?.map(({ player }) => player?.id ?? null), game);
    await assertReplayVerifies(server, lobby.playing, lobby.seed_hash);
  }
}

/**
 * @param {PinnedRoom} room
 * @param {JsonClient[]} clients
 */
async function playOnAndLeave({ game, seats: [{ view }], isPausedByPlayer }, clients) {
  assert.ok(view);
  if (isPausedByPlayer) clients[0].send("resume");
  await Promise.all(clients.map((client) => client.until(`${game} to go on`, () => !client.latest.lobby?.paused)));

  const players = clients.map((client) => new Autoplayer(client, game));
  await until(`${game} to be played further`, () => {
    for (const player of players) player.act();
    return view.legal ? players.some((player) => player.hasMoved) : clients[0].tick > view.tick;
  });
  for (const client of clients) client.send("leave");
}

/**
 * Brings every player back, and checks that each is shown what the release showed them.
 * @param {Scope} scope
 * @param {Server} server
 * @param {PinnedRoom} room
 */
async function rejoinAsPinned(scope, server, { code, game, seats }) {
  const clients = [];
  for (const { token, ...shown } of seats) {
    const { client, ...shownNow } = await rejoin(scope, server, code, token);
    assertStillHas(shownNow, shown, `${game} in room ${code}`);
    clients.push(client);
  }
  return clients;
}

/**
 * @param {Server} server
 * @param {string} match
 */
async function untilStored(server, match) {
  await until(`${match} to be stored`, async () => (await statusOf(server, `api/v1/matches/${match}`)) !== 404);
  return server.api(`matches/${match}`);
}

/**
 * @param {Server} server
 * @param {string} path
 * @param {RequestInit} [request]
 */
async function statusOf(server, path, request) {
  const answer = await fetch(server.url + path, { ...request, signal: AbortSignal.timeout(30_000) });
  await answer.arrayBuffer();
  return answer.status;
}
