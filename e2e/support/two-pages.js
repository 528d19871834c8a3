// Two pages meet in one room as friends would. The host makes the room, and the friend opens its link.

import { LOW_RES_LAPTOP, PHONE, WebClient, link } from "./browser.js";
import { startServer } from "./server.js";

/** @import { Scope } from "./scope.js" */
/** @import { Server } from "./server.js" */

/** Runs in the page. Animations use `Date.now` and the netcode does not, so this speeds up only the animations. */
function speedUpAnimations() {
  const now = Date.now;
  Date.now = () => now() * 4;
}

/**
 * @param {Scope} scope
 * @param {import("playwright-core").Browser} browser
 */
export async function openTwoPages(scope, browser) {
  const server = await startServer(scope);
  const devices = [LOW_RES_LAPTOP, { ...PHONE, deviceScaleFactor: 0.5 }];
  const [host, friend] = await Promise.all(devices.map((device) => WebClient.create(scope, browser, device)));
  for (const { page } of [host, friend]) await page.addInitScript(speedUpAnimations);
  await host.open(link(server));
  return { server, host, friend, both: [host, friend] };
}

/**
 * Chooses a game on the title screen.
 * @param {WebClient} player
 * @param {string} name
 */
export async function chooseGame(player, name) {
  await player.press("All games");
  await player.press(name);
  await player.sees(new RegExp(`^Title\\..* Game: ${name}\\.`));
}

/**
 * Starts a match, and gives its room's code.
 * @param {{ server: Server, host: WebClient, friend: WebClient }} pages
 * @param {string} game
 * @param {Record<string, number>} [less] How many steps the host first lowers each setting by. A negative number raises it.
 * @param {string} [seed]
 */
export async function startMatch({ server, host, friend }, game, less = {}, seed) {
  await chooseGame(host, game);
  await host.press("Make a room");
  const [, room] = await host.sees(/^Lobby\. Room (\w+)\./);
  await friend.open(link(server, room));
  for (const [setting, steps] of Object.entries(less)) {
    await host.play("Match options");
    for (let step = 0; step < Math.abs(steps); step++) await host.play(`${setting}: ${steps > 0 ? "less" : "more"}`);
    await host.play("Back");
  }
  if (seed) {
    await host.play("Match options");
    await host.play("Type a seed");
    await host.enter(seed);
    await host.sees(/^Match options/);
    await host.play("Back");
  }
  await friend.play("Ready");
  await host.press("Ready");
  for (const player of [host, friend]) await player.sees(/^Match\./);
  return room;
}

/**
 * Has each page make the move that `choose` names, if any, until both show the result.
 * @param {WebClient[]} players
 * @param {(status: string, buttons: string[], player: WebClient) => string | undefined | Promise<string | undefined>} choose
 */
export function playToResults(players, choose) {
  /** @type {(player: WebClient, text: string) => Promise<boolean>} */
  const hasEnded = async (player, text) => {
    const move = text.startsWith("Match.") && (await choose(text, await player.buttons(), player));
    if (move) await player.pressIfThere(move);
    return text.startsWith("Results.");
  };
  return Promise.all(players.map((player) => player.until("the result", ({ text }) => hasEnded(player, text), 240_000)));
}

/**
 * @param {string} status
 * @param {string[]} buttons
 */
export function chooseAcornMove(status, buttons) {
  const [, atRisk] = /Your turn.* (\d+) acorns? at risk/.exec(status) ?? [];
  return atRisk && (Number(atRisk) >= 3 ? "Keep" : buttons.find((name) => name.startsWith("Flip")));
}
