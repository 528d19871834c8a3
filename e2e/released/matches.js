// Plays the finished matches in a pinned release's data.

import { JsonClient, LONGEST_ROUND_MS } from "../support/json-client.js";
import { scoped } from "../support/scope.js";
import { until } from "../support/until.js";
import { seatInTurn } from "./seating.js";

/** @import { Server } from "../support/server.js" */
/** @import { Accounts } from "./accounts.js" */
/** @import { RoomPlan, SeatedRoom } from "./seating.js" */
/** @typedef {RoomPlan & { leaveAfterMs?: number, isVoided?: boolean }} MatchPlan */

/** A match that would take minutes is cut short: its players leave, the last seat first. @type {MatchPlan[]} */
const MATCHES = [
  { game: "five-point-five", players: ["alice", "zoe", "nova", "banned", "deleted"], leaveAfterMs: 20_000 },
  { game: "five-point-five", players: ["program", "otherProgram"], leaveAfterMs: 12_000 },
  { game: "five-point-five", players: ["ilkay"], options: { bots: 2, seed: "42", settings: { wins: 1 } } },
  { game: "acorn", players: ["alice", "cyrillicAlice"] },
  { game: "acorn", players: ["zoe", "alice"] },
  { game: "acorn", players: ["rocket", "unnamed"], isVoided: true },
  { game: "stance", players: ["zoeWithDots", "ilkay"] },
  { game: "whirligig", players: ["nova", "zoeWithDots", "cyrillicAlice"], leaveAfterMs: 25_000 },
  { game: "sector-7g", players: ["zoe"], leaveAfterMs: 25_000 },
  { game: "hoshi", players: ["alice", "ilkay"], leaveAfterMs: 25_000 },
  { game: "squid-run", players: ["unnamed", "banned", "program"] },
  { game: "flappy-duck", players: ["rocket"], options: { daily: true }, leaveAfterMs: 12_000 },
  { game: "dungeon", players: ["cyrillicAlice"], options: { daily: true } },
];

/**
 * Plays them all at once, until each is stored.
 * @param {Server} server
 * @param {Accounts} accounts
 */
export function playMatches(server, accounts) {
  return scoped(async (scope) => {
    const rooms = await seatInTurn(scope, server, accounts, MATCHES);
    /** Whoever leaves is not told the result, so each room has a spectator. @type {JsonClient[]} */
    const spectators = [];
    for (const { code } of rooms) spectators.push(await JsonClient.enter(scope, server, "watch", code, accounts.otherProgram.tokens[0]));

    const played = MATCHES.map(async ({ leaveAfterMs, isVoided }, index) => {
      await playToTheEnd(rooms[index], leaveAfterMs);
      const { match } = await spectators[index].receives("saved");
      if (isVoided) await server.ask(`api/v1/admin/matches/${match}/void`, { method: "POST", headers: server.admin });
    });
    await Promise.all(played);
  });
}

/**
 * @param {SeatedRoom} room
 * @param {number} [leaveAfterMs]
 */
export async function playToTheEnd({ game, clients, autoplayers, start }, leaveAfterMs = Infinity) {
  await start();
  const leaveAt = performance.now() + leaveAfterMs;
  const isOver = () => {
    for (const player of autoplayers) player.act();
    return clients[0].latest.result || performance.now() > leaveAt;
  };
  await until(`a match of ${game} to end`, isOver, 3 * LONGEST_ROUND_MS);
  if (clients[0].latest.result) return;
  for (const client of clients.toReversed()) {
    client.send("leave");
    await client.receives("left");
  }
}
