// Quick real matches, to give the boards something to show.

import { link } from "./browser.js";
import { Guest } from "./guest.js";
import { scoped } from "./scope.js";

/** @import { Reachable } from "./server.js" */

/**
 * Plays a ranked match that everyone but the first player walks out of.
 * @param {Reachable} server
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

/**
 * Brings a visitor to the results of a ranked match that a new player, "Rival", walks out of.
 * @param {import("./scope.js").Scope} scope
 * @param {Reachable} server
 * @param {import("./browser.js").Visitor} visitor
 */
export async function winByWalkover(scope, server, visitor) {
  const room = await server.makeRoom({ seats: 2 });
  const { token } = await server.api("players", { name: "Rival" });
  const rival = await Guest.enter(scope, server, "join", room, token);
  await visitor.open(link(server, room));
  await visitor.press("Ready");
  rival.send("ready");
  await rival.hears("view");
  rival.send("leave");
  await visitor.sees(/^Results\..* Saved\./);
}
