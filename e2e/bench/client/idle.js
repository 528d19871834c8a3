// Compares the CPU that an untouched menu and lobby take with what they took in the release.

import { setTimeout as sleep } from "node:timers/promises";

import { PHONE, REAL_FRAMES, WebClient, launchBrowser, link } from "../../support/browser.js";
import { setting } from "../../support/programs.js";
import { scoped } from "../../support/scope.js";
import { startServer } from "../../support/server.js";
import { report } from "./report.js";

/** @import { Browser } from "playwright-core" */
/** @import { Server } from "../../support/server.js" */

const SETTLE_MS = 12_000;
const MEASURE_MS = 10_000;

/**
 * The share of a core that all of the browser's processes take, once the page has been left alone for a while.
 *
 * The CPU is not slowed here, because Chromium does that by spinning, even while a page is idle. The screen is small
 * enough for the release to reach its full frame rate in software.
 * @param {Browser} browser
 * @param {Server} server
 * @param {"Title" | "Lobby"} screen
 */
function idleCores(browser, server, screen) {
  return scoped(async (scope) => {
    const client = await WebClient.create(scope, browser, { ...PHONE, deviceScaleFactor: 0.5 }, REAL_FRAMES);
    await client.open(link(server, screen === "Lobby" ? await server.makeRoom({}) : undefined));
    await client.sees(new RegExp(`^${screen}\\.`));
    const devTools = await browser.newBrowserCDPSession();
    const cpuSeconds = async () => (await devTools.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
    await sleep(SETTLE_MS);
    const before = await cpuSeconds();
    await sleep(MEASURE_MS);
    return (1000 * ((await cpuSeconds()) - before)) / MEASURE_MS;
  });
}

/** @param {import("../../support/scope.js").Scope} scope */
export async function measureIdle(scope) {
  const released = await startServer(scope, { program: setting("SEEDCADE_RELEASED_SERVER") });
  const [current, browser] = [await startServer(scope), await launchBrowser(scope)];
  console.log("A screen that nobody touches");
  for (const screen of /** @type {const} */ (["Title", "Lobby"])) {
    const [then, now] = [await idleCores(browser, released, screen), await idleCores(browser, current, screen)];
    report(`${screen}: cores in the release`, then);
    report(`${screen}: cores now, as a share of that`, now / then, 0.25);
  }
}
