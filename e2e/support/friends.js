// Two pages that come to the same room as friends would: one makes it, and the other opens its link.

import { BLURRY_LAPTOP, PHONE, Visitor, link } from "./browser.js";
import { startServer } from "./server.js";

/** @import { Scope } from "./scope.js" */
/** @import { Server } from "./server.js" */

/** Runs in the page. Animations follow this clock and the netcode does not, so only the acting is quicker. */
function hurryAnimations() {
  const now = Date.now;
  Date.now = () => now() * 4;
}

/**
 * @param {Scope} scope
 * @param {import("playwright-core").Browser} browser
 */
export async function twoFriends(scope, browser) {
  const server = await startServer(scope);
  const devices = [BLURRY_LAPTOP, { ...PHONE, deviceScaleFactor: 0.5 }];
  const [host, friend] = await Promise.all(devices.map((device) => Visitor.arrive(scope, browser, device)));
  for (const { page } of [host, friend]) await page.addInitScript(hurryAnimations);
  await host.open(link(server));
  return { server, host, friend, both: [host, friend] };
}

/**
 * From the title screen.
 * @param {Visitor} visitor
 * @param {string} name
 */
export async function chooseGame(visitor, name) {
  await visitor.press("All games");
  await visitor.press(name);
  await visitor.sees(new RegExp(`^Title\\..* Game: ${name}\\.`));
}

/**
 * Starts a match, with settings that the host lowers from the lobby by these steps.
 * @param {{ server: Server, host: Visitor, friend: Visitor }} friends
 * @param {string} game
 * @param {Record<string, number>} [less]
 */
export async function startMatch({ server, host, friend }, game, less = {}) {
  await chooseGame(host, game);
  await host.press("Make a room");
  const [, room] = await host.sees(/^Lobby\. Room (\w+)\./);
  await friend.open(link(server, room));
  for (const [setting, steps] of Object.entries(less)) {
    await host.play("Match options");
    for (let step = 0; step < steps; step++) await host.play(`${setting}: less`);
    await host.play("Back");
  }
  await friend.play("Ready");
  await host.press("Ready");
  for (const visitor of [host, friend]) await visitor.sees(/^Match\./);
  return room;
}

/**
 * Has each page make the move that `choose` names, if any, until both show the result.
 * @param {Visitor[]} visitors
 * @param {(status: string, buttons: string[], visitor: Visitor) => string | undefined | Promise<string | undefined>} choose
 */
export function playOut(visitors, choose) {
  /** @type {(visitor: Visitor, text: string) => Promise<boolean>} */
  const hasEnded = async (visitor, text) => {
    const move = text.startsWith("Match.") && (await choose(text, await visitor.buttons(), visitor));
    if (move) await visitor.pressIfThere(move);
    return text.startsWith("Results.");
  };
  return Promise.all(visitors.map((visitor) => visitor.until("the result", ({ text }) => hasEnded(visitor, text), 240_000)));
}
