// Real matches that end at once because the losers leave. They give the leaderboards something to show.

import { link } from "./browser.js";
import { JsonClient } from "./json-client.js";
import { scoped } from "./scope.js";

/** @import { ApiClient } from "./server.js" */

/**
 * Plays a ranked match that everyone but the first player leaves.
 * @param {ApiClient} server
 * @param {{ token: string }[]} players
 * @returns {Promise<string>} Its id, once it is stored.
 */
export function playForfeit(server, players) {
  return scoped(async (scope) => {
    const room = await server.makeRoom({ seats: players.length });
    const clients = [];
    for (const { token } of players) clients.push(await JsonClient.enter(scope, server, "join", room, token));
    for (const client of clients) client.send("ready");
    const [winner, ...losers] = clients;
    await winner.receives("view");
    for (const loser of losers) loser.send("leave");
    return (await winner.receives("saved")).match;
  });
}

/**
 * Brings a page to the results of a ranked match. It wins because its opponent, a new player called "Rival", leaves.
 * @param {import("./scope.js").Scope} scope
 * @param {ApiClient} server
 * @param {import("./browser.js").WebClient} player
 */
export async function winByForfeit(scope, server, player) {
  const room = await server.makeRoom({ seats: 2 });
  const { token } = await server.api("players", { name: "Rival" });
  const rival = await JsonClient.enter(scope, server, "join", room, token);
  await player.open(link(server, room));
  await player.press("Ready");
  rival.send("ready");
  await rival.receives("view");
  rival.send("leave");
  await player.sees(/^Results\..* Saved\./);
}
