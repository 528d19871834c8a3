// Sets up the rooms that are open when a pinned release's server stops.

import assert from "node:assert/strict";

import { JsonClient } from "../support/json-client.js";
import { until } from "../support/until.js";
import { seatInTurn, seatPlayers } from "./seating.js";

/** @import { Lobby, View } from "../support/json-client.js" */
/** @import { Scope } from "../support/scope.js" */
/** @import { Server } from "../support/server.js" */
/** @import { Accounts } from "./accounts.js" */
/** @import { RoomPlan, SeatedRoom } from "./seating.js" */
/** @typedef {{ token: string, lobby: Partial<Lobby>, view?: Pick<View, "tick" | "state" | "legal"> }} PinnedSeat */
/** @typedef {{ code: string, game: string, isPausedByPlayer: boolean, seats: PinnedSeat[] }} PinnedRoom */

/** @type {RoomPlan} */
const LOBBY = { game: "five-point-five", players: ["zoe", "nova"], options: { bots: 1, public: true, seed: "7", settings: { wins: 3 } } };

/** @type {RoomPlan[]} */
const LONG_MATCHES = [
  { game: "five-point-five", players: ["alice", "cyrillicAlice"], options: { bots: 1 } },
  { game: "acorn", players: ["zoe", "zoeWithDots"] },
  { game: "stance", players: ["nova", "program"] },
  { game: "whirligig", players: ["ilkay", "rocket"] },
  { game: "dungeon", players: ["ilkay"] },
];

/** An Autoplayer does not last long in these, so they start just before the stop. @type {RoomPlan[]} */
const SHORT_MATCHES = [
  { game: "sector-7g", players: ["zoe", "unnamed"] },
  { game: "hoshi", players: ["program"], options: { daily: true } },
  { game: "squid-run", players: ["alice"] },
  { game: "flappy-duck", players: ["nova"] },
];
const PAUSED_GAME = "squid-run";

/** A room writes a whole checkpoint every ten seconds, so after this it has a checkpoint and some later inputs. */
const FIRST_STRETCH_MS = 11_000;
const LAST_STRETCH_MS = 2000;
/** This is few enough that no turn-based game ends. */
const MOVES_PER_STRETCH = 3;

/**
 * Opens a lobby and a room of every game, and plays for a while.
 * @param {Scope} scope
 * @param {Server} server
 * @param {Accounts} accounts
 */
export async function openRooms(scope, server, accounts) {
  const lobby = await seatPlayers(scope, server, accounts, LOBBY);
  const long = await seatInTurn(scope, server, accounts, LONG_MATCHES);
  const short = await seatInTurn(scope, server, accounts, SHORT_MATCHES);
  await Promise.all(long.map((room) => room.start()));
  await playFor(long, FIRST_STRETCH_MS);

  /** This needs no database. Stop the server straight after it. */
  async function playLastStretch() {
    await Promise.all(short.map((room) => room.start()));
    await playFor([...long, ...short], LAST_STRETCH_MS);
    for (const { clients } of short.filter(({ game }) => game === PAUSED_GAME)) {
      clients[0].send("pause");
      await clients[0].until("the pause", () => clients[0].latest.lobby?.paused);
    }
  }
  return { lobby, running: [...long, ...short], playLastStretch };
}

/**
 * @param {SeatedRoom[]} rooms
 * @param {number} durationMs
 */
function playFor(rooms, durationMs) {
  const end = performance.now() + durationMs;
  const players = rooms.flatMap((room) => room.autoplayers);
  const limits = players.map(({ moves }) => moves + MOVES_PER_STRETCH);
  return until("a stretch of play", () => {
    for (const [index, player] of players.entries()) if (player.moves < limits[index]) player.act();
    return performance.now() > end;
  });
}

/**
 * Records what a restarted server shows to each player who comes back to a room.
 * @param {Scope} scope
 * @param {Server} server
 * @param {SeatedRoom} room As its players last saw it.
 * @returns {Promise<PinnedRoom>}
 */
export async function recordRoom(scope, server, { code, game, tokens, clients }) {
  const seats = [];
  for (const [index, token] of tokens.entries()) {
    const before = clients[index];
    assert.equal(before.latest.result, undefined, `The match of ${game} ended before the stop. Pin the release again.`);
    const { lobby, view } = await rejoin(scope, server, code, token);
    assert.equal(lobby.playing, before.latest.lobby?.playing);
    assert.ok((view?.tick ?? 0) >= before.tick, `The match of ${game} went back in time.`);
    seats.push({ token, lobby, view });
  }
  return { code, game, isPausedByPlayer: game === PAUSED_GAME, seats };
}

/**
 * Takes a seat back, and gives what its player is shown first.
 * @param {Scope} scope
 * @param {Server} server
 * @param {string} code
 * @param {string} token
 */
export async function rejoin(scope, server, code, token) {
  const client = await JsonClient.enter(scope, server, "join", code, token);
  const latest = await client.receives("lobby");
  // These depend on who else is back yet.
  const seats = latest.seats.map((seat) => ({ ...seat, away: undefined }));
  const lobby = JSON.parse(JSON.stringify({ ...latest, seats, starts_in_ms: undefined }));
  if (!latest.playing) return { client, lobby };
  const { tick, state, legal } = await client.receives("view");
  return { client, lobby, view: { tick, state, legal } };
}
