// The finished matches of a pinned release.

import { Guest, LONGEST_ROUND_MS } from "../support/guest.js";
import { scoped } from "../support/scope.js";
import { until } from "../support/until.js";
import { seatInTurn } from "./seating.js";

/** @import { Server } from "../support/server.js" */
/** @import { Accounts } from "./accounts.js" */
/** @import { RoomPlan, SeatedRoom } from "./seating.js" */
/** @typedef {RoomPlan & { leaveAfterMs?: number, isVoided?: boolean }} MatchPlan */

/** Those that would take minutes end with their players leaving, the last seat first. @type {MatchPlan[]} */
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
    /** Whoever leaves is not told the result, so each room has a spectator. @type {Guest[]} */
    const spectators = [];
    for (const { code } of rooms) spectators.push(await Guest.enter(scope, server, "watch", code, accounts.otherProgram.tokens[0]));

    const played = MATCHES.map(async ({ leaveAfterMs, isVoided }, index) => {
      await playToTheEnd(rooms[index], leaveAfterMs);
      const { match } = await spectators[index].hears("saved");
      if (isVoided) await server.ask(`api/v1/admin/matches/${match}/void`, { method: "POST", headers: server.admin });
    });
    await Promise.all(played);
  });
}

/**
 * @param {SeatedRoom} room
 * @param {number} [leaveAfterMs]
 */
export async function playToTheEnd({ game, guests, autoplayers, start }, leaveAfterMs = Infinity) {
  await start();
  const leaveAt = performance.now() + leaveAfterMs;
  const isOver = () => {
    for (const player of autoplayers) player.act();
    return guests[0].heard.result || performance.now() > leaveAt;
  };
  await until(`a match of ${game} to end`, isOver, 3 * LONGEST_ROUND_MS);
  if (guests[0].heard.result) return;
  for (const guest of guests.toReversed()) {
    guest.send("leave");
    await guest.hears("left");
  }
}
