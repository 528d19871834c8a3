// Starts a run of a score game, and checks that its score reaches the leaderboard.

import assert from "node:assert/strict";

import { link } from "./browser.js";
import { JsonClient } from "./json-client.js";
import { chooseGame } from "./two-pages.js";

/** @import { WebClient } from "./browser.js" */
/** @import { Server } from "./server.js" */

/**
 * Starts a run from the title screen, and gives a spectator of it.
 * @param {import("./scope.js").Scope} scope
 * @param {Server} server
 * @param {WebClient} player
 * @param {string} game
 */
export async function startRun(scope, server, player, game, button = "Play") {
  // A run starts at once, so the spectator signs up first.
  const { token } = await server.api("players", {});
  await player.open(link(server));
  await chooseGame(player, game);
  await player.press(button);
  const [, room] = await player.sees(/^Match\. Room (\w+)\./);
  return JsonClient.enter(scope, server, "watch", room, token);
}

/**
 * Checks that the player scored, and that the page's leaderboard and the API's both show that score. Gives the score.
 * @param {Server} server
 * @param {WebClient} player
 * @param {JsonClient} spectator
 * @param {string} board The path after `leaderboards/`.
 */
export async function assertScoreOnBoard(server, player, spectator, board, seat = 0) {
  const { match } = await spectator.receives("saved", 120_000);
  const own = spectator.latest.result?.standings.find((standing) => standing.seat === seat);
  // A score of 0 would also match a board that had lost it.
  assert.ok(own && own.score > 0, `The run did not score: ${JSON.stringify(own)}`);
  await player.sees(/^Results\..* It counts for the leaderboard/);
  assert.equal((await player.status()).desyncs, 0);
  /** @type {{ entries: { player: { id: string }, value: number, match: string }[] }} */
  const { entries } = await server.api(`leaderboards/${board}`);
  const entry = entries.find(({ player }) => player.id === own.player);
  assert.deepEqual([entry?.value, entry?.match], [own.score, match]);
  await player.press("Leaderboard");
  await player.sees(new RegExp(` ${own.score} \\(you\\)`));
  await player.press("Back");
  return own.score;
}
