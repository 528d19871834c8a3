// Quick real matches, to give the boards something to show.

import { Guest } from "./guest.js";
import { scoped } from "./scope.js";

/** @import { Server } from "./server.js" */

/**
 * Plays a ranked match that everyone but the first player walks out of.
 * @param {Server} server
 * @param {{ token: string }[]} players
 * @returns {Promise<string>} Its id, once it is stored.
 */
export function walkover(server, players) {
  return scoped(async (scope) => {
    const room = await server.makeRoom({ seats: players.length });
    const guests = [];
    for (const { token } of players) guests.push(await Guest.enter(scope, server, "join", room, token));
    for (const guest of guests) guest.send("ready");
    const [winner, ...losers] = guests;
    await winner.hears("view");
    for (const loser of losers) loser.send("leave");
    return (await winner.hears("saved")).match;
  });
}
