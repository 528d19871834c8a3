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
 * Prints the cost of the worst of several scenes.
 * @param {string} name
 * @param {WebClient} client
 * @param {(scene: number) => Promise<unknown>} reach Goes to a scene.
 */
async function measure(name, client, reach) {
  const shares = [];
  for (let scene = 0; scene < SCENES; scene++) {
    await reach(scene);
    await client.settle();
    await takeFrames(client);
    await sleep(SCENE_MS);
    shares.push((await takeFrames(client)).share(PERCENTILE));
  }
  const worst = Math.max(...shares);
  console.log(`  ${name.padEnd(32)}${worst.toFixed(0)}%`);
  if (!(worst < MOST_SHARE)) process.exitCode = 1;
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
      const slider = client.page.getByRole("slider", { name: "Time" });
      const seconds = Number(await slider.getAttribute("max"));
      await measure(game, client, (scene) => slider.fill(String(Math.floor((seconds * (scene + 0.5)) / SCENES))));
    });
  }
});
