// Finds each game's busiest scene, and measures its frames.

import { readdir } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { launchBrowser, link } from "../../support/browser.js";
import { GAME_IDS } from "../../support/notes.js";
import { scoped } from "../../support/scope.js";
import { startServer } from "../../support/server.js";
import { chooseGame } from "../../support/two-pages.js";
import { until } from "../../support/until.js";
import { recordFrames, takeFrames } from "./frame-costs.js";
import { openSlowPhone } from "./phone.js";
import { percentile } from "./report.js";

/** @import { WebClient } from "../../support/browser.js" */
/** @import { FrameCost } from "./frame-costs.js" */

const GOLDEN = new URL("../../../shared/golden/", import.meta.url);
const MOMENTS = 12;
const MOMENT_MS = 500;
const SCENE_MS = 6000;
const SALVOS = 4;
const MOST_MS = 1000 / 60 / 2;

/**
 * Samples the golden replay that has a bot in every seat, and then plays on from its busiest moment.
 * @param {WebClient} client
 * @param {string} game
 */
async function playBusiestScene(client, game) {
  // The last of these names has the newest revision and the most seats.
  const file = (await readdir(GOLDEN)).sort().findLast((name) => new RegExp(`^${game}-r\\d+-\\d\\.`).test(name)) ?? "";
  // The page asks the server about the match of a replay, which this one never saw.
  client.expectRefusals(404);
  // A page makes no sound until it has been touched.
  await client.press("Next game");
  await client.page.locator("input[type=file]").setInputFiles(fileURLToPath(new URL(file, GOLDEN)));
  await client.sees(/^Replay\./);
  const slider = client.page.getByRole("slider", { name: "Time" });
  /** @type {(second: number, ms: number) => Promise<FrameCost[]>} */
  const play = async (second, ms) => {
    await slider.fill(String(second));
    await client.settle();
    await sleep(MOMENT_MS);
    await takeFrames(client);
    await sleep(ms);
    return takeFrames(client);
  };
  const lastStart = Number(await slider.getAttribute("max")) - SCENE_MS / 1000 - 2;
  const moments = [];
  for (let moment = 1; moment <= MOMENTS; moment++) {
    const second = Math.floor((lastStart * moment) / MOMENTS);
    moments.push({ second, ms: percentile(column(await play(second, MOMENT_MS), "ms"), 50) });
  }
  return play(moments.reduce((busiest, moment) => (moment.ms > busiest.ms ? moment : busiest)).second, SCENE_MS);
}

/**
 * Fires Whirligig's largest weapon, which no bot builds: a nova that splits into five cluster shells.
 * @param {WebClient} player
 */
async function playBarrage(player) {
  await chooseGame(player, "Whirligig");
  await player.play("Play offline");
  for (const bot of ["Vega", "Sol", "Nova"]) await player.play(`Remove Bot ${bot}`);
  for (let more = 0; more < 5; more++) await player.play("Add a player on this device");
  await player.play("Match options");
  for (let more = 0; more < 8; more++) for (const setting of ["Starting stock", "Rounds"]) await player.play(`${setting}: more`);
  await player.play("Back");
  await player.play("Ready");

  for (let salvo = 0; salvo < SALVOS; salvo++) {
    await until("a turn", async () => {
      await player.pressIfThere("Done");
      return (await player.status()).text.includes("Angle");
    });
    for (const name of ["Weapons", /^Nova/, /^Five/, /^Cluster/, "Close"]) await player.press(name);
    // At this power, all five shots come down.
    for (let less = 0; less < 12; less++) await player.play("Power: less");
    await player.play("Fire");
    await player.until("the salvo to land", ({ text }) => !text.includes(" fires."));
  }
  return (await takeFrames(player)).filter(({ status }) => status.includes(" fires."));
}

/**
 * @param {FrameCost[]} frames
 * @param {"ms" | "draws" | "bytes"} cost
 */
function column(frames, cost) {
  return frames.map((frame) => frame[cost]);
}

/** @param {(string | number)[]} cells */
function printRow([name, ...cells]) {
  console.log(`  ${String(name).padEnd(20)}${cells.map((cell) => String(cell).padStart(12)).join("")}`);
}

/** @param {import("../../support/scope.js").Scope} scope */
export async function measureScenes(scope) {
  const [server, browser] = [await startServer(scope), await launchBrowser(scope)];
  const replays = GAME_IDS.map((game) => ({ name: game, play: (/** @type {WebClient} */ client) => playBusiestScene(client, game) }));
  console.log(`A frame in each game's busiest scene (target: the 99th percentile is under ${MOST_MS.toFixed(1)} ms)`);
  printRow(["", "frames", "median ms", "99th ms", "most draws", "median kB", "most kB"]);
  for (const { name, play } of [...replays, { name: "whirligig, a nova", play: playBarrage }]) {
    const frames = await scoped(async (scope) => {
      const client = await openSlowPhone(scope, browser);
      await recordFrames(client);
      await client.open(link(server));
      return play(client);
    });
    const [median, slow] = [50, 99].map((percent) => percentile(column(frames, "ms"), percent));
    const kilobytes = [50, 100].map((percent) => Math.round(percentile(column(frames, "bytes"), percent) / 1000));
    const draws = percentile(column(frames, "draws"), 100);
    printRow([name, frames.length, median.toFixed(1), slow.toFixed(1), draws, ...kilobytes, slow < MOST_MS ? "ok" : "MISSED"]);
    if (!(slow < MOST_MS)) process.exitCode = 1;
  }
}
