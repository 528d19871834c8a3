// Plays match after match, to see that the page's memory does not grow.

import { FAST_FRAMES, PHONE, WebClient, launchBrowser, link } from "../../support/browser.js";
import { startServer } from "../../support/server.js";
import { chooseGame } from "../../support/two-pages.js";
import { report } from "./report.js";

const MATCHES = 20;
const LONGEST_MATCH_MS = 120_000;

/** Runs in the page. An offline match follows the first clock, and animations follow the second. */
function speedUpClocks() {
  for (const clock of [performance, Date]) {
    const now = clock.now.bind(clock);
    clock.now = () => now() * 6;
  }
}

/**
 * The wasm's memory, and all that JavaScript holds after a collection.
 * @param {WebClient} client
 */
async function mebibytes({ page }) {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("HeapProfiler.collectGarbage");
  const { usedSize, embedderHeapUsedSize, backingStorageSize } = await devTools.send("Runtime.getHeapUsage");
  const wasm = await page.evaluate(() => Reflect.get(window, "wasm_memory").buffer.byteLength);
  return (wasm + usedSize + embedderHeapUsedSize + backingStorageSize) / 2 ** 20;
}

/**
 * Gives the memory after the second match and after the last.
 * @param {WebClient} player
 * @param {string} first The button that starts the first match.
 * @param {string} again The button that starts each of the others.
 */
async function playMatches(player, first, again) {
  const sizes = [];
  for (let match = 1; match <= MATCHES; match++) {
    await player.press(match === 1 ? first : again);
    await player.sees(/^Match\./);
    await player.type("Space");
    await player.until("the result", ({ text }) => text.startsWith("Results."), LONGEST_MATCH_MS);
    if (match === 2 || match === MATCHES) sizes.push(await mebibytes(player));
  }
  return sizes;
}

/** @param {import("../../support/scope.js").Scope} scope */
export async function measureMemory(scope) {
  const [server, browser] = [await startServer(scope), await launchBrowser(scope)];
  const [offline, online] = await Promise.all([0, 1].map(() => WebClient.create(scope, browser, PHONE, FAST_FRAMES)));
  await offline.page.addInitScript(speedUpClocks);
  for (const player of [offline, online]) await player.open(link(server));
  for (const button of ["Play offline", "Match options", "Rounds to win: less", "Back"]) await offline.play(button);
  await chooseGame(online, "Flappy Duck");

  const sizes = await Promise.all([playMatches(offline, "Ready", "Rematch"), playMatches(online, "Play", "Play again")]);
  for (const [index, name] of ["Five Point Five, offline", "Flappy Duck, online"].entries()) {
    const [early, late] = sizes[index];
    console.log(`Memory in ${name}`);
    report("after two matches, in MiB", early);
    report(`after ${MATCHES}, as a share of that`, late / early, 1.1);
  }
}
