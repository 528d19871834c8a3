// Finds each game's costliest scene in Chromium. It samples the golden replay of bots in every seat.

import { readdir } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { launchBrowser, link } from "../support/browser.js";
import { GAME_IDS } from "../support/notes.js";
import { scoped } from "../support/scope.js";
import { startServer } from "../support/server.js";
import { takeFrames, timedClient } from "./frame-times.js";

/** @import { WebClient } from "../support/browser.js" */

const GOLDEN = new URL("../../shared/golden/", import.meta.url);
const SCENES = 10;
const SCENE_MS = 1200;
const PERCENTILE = 90;
const MOST_SHARE = 50;

/**
 * Times evenly spaced scenes of the replay that is open, and gives the cost of the worst.
 * @param {WebClient} client
 */
async function worstShare(client) {
  const slider = client.page.getByRole("slider", { name: "Time" });
  const seconds = Number(await slider.getAttribute("max"));
  const shares = [];
  for (let scene = 0; scene < SCENES; scene++) {
    await slider.fill(String(Math.floor((seconds * (scene + 0.5)) / SCENES)));
    await client.settle();
    await takeFrames(client);
    await sleep(SCENE_MS);
    shares.push((await takeFrames(client)).share(PERCENTILE));
  }
  return Math.max(...shares);
}

await scoped(async (scope) => {
  const [server, browser, files] = [await startServer(scope), await launchBrowser(scope), (await readdir(GOLDEN)).sort()];
  console.log(`The ${PERCENTILE}th percentile of a frame's script in the worst scene, as a share of a 60 Hz frame (target: under ${MOST_SHARE}%)`);
  for (const game of GAME_IDS) {
    await scoped(async (scope) => {
      // The last of these names has the newest revision and the most seats.
      const file = files.findLast((name) => new RegExp(`^${game}-r\\d+-\\d\\.`).test(name)) ?? "";
      const client = await timedClient(scope, browser, "Replay.");
      // The page asks the server about the match of a replay, which this one never saw.
      client.expectRefusals(404);
      await client.open(link(server));
      await client.page.locator("input[type=file]").setInputFiles(fileURLToPath(new URL(file, GOLDEN)));
      await client.sees(/^Replay\./);
      const worst = await worstShare(client);
      console.log(`  ${game.padEnd(32)}${worst.toFixed(0)}%`);
      if (!(worst < MOST_SHARE)) process.exitCode = 1;
    });
  }
});
