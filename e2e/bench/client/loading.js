// Times the way from an invite link to its lobby, over a slow network.

import { launchBrowser, link } from "../../support/browser.js";
import { startProxy } from "../../support/delay-proxy.js";
import { scoped } from "../../support/scope.js";
import { startServer } from "../../support/server.js";
import { openSlowPhone } from "./phone.js";
import { percentile, report } from "./report.js";

/** @import { WebClient } from "../../support/browser.js" */

const NETWORK = { delayMs: 40, jitterMs: 0, seed: 0, bitsPerSecond: 10e6 };
const VISITORS = 5;

/** The first frame is drawn in software, which takes a phone's graphics card no time. So the screen has few pixels. */
const NEWCOMER = { isNewcomer: true, deviceScaleFactor: 0.5 };

/** Runs in the page. A newcomer's lobby opens under the game's rules. */
function logArrival() {
  const observer = new MutationObserver(() => {
    if (!/^(Lobby\. Room|How to play)/.test(document.getElementById("status")?.textContent ?? "")) return;
    observer.disconnect();
    console.info(performance.now());
  });
  observer.observe(document, { childList: true, subtree: true });
}

/**
 * The page is not asked, because the browser would take that for a tap, and let the game make its music.
 * @param {WebClient} client
 * @param {string} url
 */
async function secondsToLobby({ page }, url) {
  const [arrival] = await Promise.all([page.waitForEvent("console", (message) => message.type() === "info"), page.goto(url)]);
  return Number(arrival.text()) / 1000;
}

/** @param {import("../../support/scope.js").Scope} scope */
export async function measureLoading(scope) {
  const [server, browser] = [await startServer(scope), await launchBrowser(scope)];
  /** @type {[number[], number[]]} */
  const [first, later] = [[], []];
  for (let visitor = 0; visitor < VISITORS; visitor++) {
    await scoped(async (scope) => {
      const [client, network] = [await openSlowPhone(scope, browser, NEWCOMER), await startProxy(scope, server.port, NETWORK)];
      await client.page.addInitScript(logArrival);
      for (const times of [first, later]) {
        times.push(await secondsToLobby(client, link(network, await server.makeRoom({}))));
        await client.page.goto("about:blank");
        // On another evening, the browser has its cache but no open connection.
        network.disconnect();
      }
    });
  }
  console.log(`From an invite link to its lobby, at 10 Mbit/s with a round trip of 80 ms, median of ${VISITORS}`);
  report("the first time, in s", percentile(first, 50), 4);
  report("after that, in s", percentile(later, 50), 1);
}
