// Times the real client's frames in Chromium while Whirligig's worst weapon lands, again and again.

import { launchBrowser, link } from "../support/browser.js";
import { scoped } from "../support/scope.js";
import { startServer } from "../support/server.js";
import { chooseGame } from "../support/two-pages.js";
import { until } from "../support/until.js";
import { takeFrames, timedClient } from "./frame-times.js";

const SALVOS = 8;

await scoped(async (scope) => {
  const server = await startServer(scope);
  const player = await timedClient(scope, await launchBrowser(scope), " fires.");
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
    // At this power, all five shots come down.
    for (let less = 0; less < 12; less++) await player.play("Power: less");
    await player.play("Fire");
  }
  await until("the last salvo to land", async () => !(await player.status()).text.includes(" fires."));

  const { count, share } = await takeFrames(player);
  console.log(`${count} frames with a nova, five shots and clusters in flight, as a share of a 60 Hz frame`);
  console.log(`  median ${share(50).toFixed(0)}%, 99th percentile ${share(99).toFixed(0)}% (target: under 50%), longest ${share(100).toFixed(0)}%`);
  process.exitCode = share(99) < 50 ? 0 : 1;
});
