// Times the real client's frames in Chromium while Whirligig's worst weapon lands, again and again.

import { BLURRY_LAPTOP, REAL_FRAMES, Visitor, launchBrowser, link } from "../support/browser.js";
import { chooseGame } from "../support/friends.js";
import { scoped } from "../support/scope.js";
import { startServer } from "../support/server.js";
import { until } from "../support/until.js";

const FRAME_MS = 1000 / 60;
const SALVOS = 8;

/** Runs in the page. A frame's callback holds all of the wasm's work: the room, the rules, carving and drawing. */
function timeFrames() {
  const request = requestAnimationFrame;
  /** @type {number[]} */
  const times = [];
  Object.assign(window, { times });
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      const start = performance.now();
      callback(time);
      if (/ fires\./.test(document.getElementById("status")?.textContent ?? "")) times.push(performance.now() - start);
    });
}

await scoped(async (scope) => {
  const server = await startServer(scope);
  // Few pixels and spaced frames, so that drawing in software does not take the processor from what is timed.
  const player = await Visitor.arrive(scope, await launchBrowser(scope), BLURRY_LAPTOP, { ...REAL_FRAMES, pauseMs: 8 });
  await player.page.addInitScript(timeFrames);
  await player.open(link(server));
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
    // Low enough for all five to come down.
    for (let less = 0; less < 12; less++) await player.play("Power: less");
    await player.play("Fire");
  }
  await until("the last salvo to land", async () => !(await player.status()).text.includes(" fires."));

  const times = (await player.page.evaluate(() => /** @type {number[]} */ (Reflect.get(window, "times")))).sort((a, b) => a - b);
  /** @param {number} percent */
  const share = (percent) => (100 * (times[Math.ceil((times.length * percent) / 100) - 1] ?? NaN)) / FRAME_MS;
  console.log(`${times.length} frames with a nova, five shots and clusters in flight, as a share of a 60 Hz frame`);
  console.log(`  median ${share(50).toFixed(0)}%, 99th percentile ${share(99).toFixed(0)}% (target: under 100%), longest ${share(100).toFixed(0)}%`);
  process.exitCode = share(99) < 100 ? 0 : 1;
});
