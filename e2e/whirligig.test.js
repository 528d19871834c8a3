import assert from "node:assert/strict";
import { test } from "node:test";

import { launchBrowser } from "./support/browser.js";
import { JsonClient } from "./support/json-client.js";
import { scoped } from "./support/scope.js";
import { openTwoPages, playToResults, startMatch } from "./support/two-pages.js";
import { until } from "./support/until.js";

/** @import { WebClient } from "./support/browser.js" */

const OWN_TURN = /Your turn\. Angle ([\d.]+), power ([\d.]+)\./;

/**
 * The angle and the power that a page shows, in tenths, as the server counts them.
 * @param {{ text: string }} status
 */
function shownAim({ text }) {
  return OWN_TURN.exec(text)?.slice(1).map((shown) => Math.round(Number(shown) * 10)) ?? [];
}

/**
 * Lowers the power to 0, so that the shot comes down on its own tank. The status lags behind a shot, so the turn may
 * prove to be over already.
 * @param {WebClient} player
 */
async function cutPower(player) {
  await player.page.keyboard.down("ArrowDown");
  await player.until("no power", ({ text }) => Number(OWN_TURN.exec(text)?.[2] ?? 0) === 0);
  await player.page.keyboard.up("ArrowDown");
}

test("two pages aim, fire, visit the shop and finish a match of Whirligig", { timeout: 300_000 }, () =>
  scoped(async (scope) => {
    const pages = await openTwoPages(scope, await launchBrowser(scope));
    const { server, host, both } = pages;
    // The money that the test expects depends on whom the first shot hits, and so on where the tanks stand.
    const room = await startMatch(pages, "Whirligig", { Rounds: 1, "Starting stock": -2 }, "42");
    const spectator = await JsonClient.enter(scope, server, "watch", room);
    const tanks = () => spectator.latest.view?.state.tanks ?? [];
    const aimAtSelf = async () => {
      const mover = await until("a turn", async () => {
        for (const player of both) if (OWN_TURN.test((await player.status()).text)) return player;
      });
      await mover.press("Weapons");
      await mover.press("Nova, ×1");
      await mover.press("Close");
      await cutPower(mover);
      return mover;
    };

    // The aim that the page shows after a drag and a button press must be the one that the server has.
    const mover = await aimAtSelf();
    const seat = both.indexOf(mover);
    await mover.page.mouse.move(150, 250);
    await mover.page.mouse.down();
    await mover.page.mouse.move(250, 300, { steps: 3 });
    await mover.nextFrame();
    await mover.page.mouse.up();
    // The status shows the aim from the start of a frame, so it takes one more frame to show the end of the drag.
    await mover.nextFrame();
    const [angle, power] = shownAim(await mover.status());
    assert.ok(power >= 100, `The drag left the power at ${power}.`);
    await mover.press("Angle: more");
    const nudged = String([(angle + 5) % 3600, power]);
    await mover.until(`the aim ${nudged}`, (status) => String(shownAim(status)) === nudged);
    // An upright phone may turn the picture by a quarter, and shows the angle as it looks there.
    const turns = mover === host ? [0] : [0, 900];
    const isOnServer = (/** @type {number} */ turn) => String([(tanks()[seat]?.aim.angle + turn) % 3600, tanks()[seat]?.aim.power]) === nudged;
    await spectator.until(`the aim ${nudged}`, () => turns.some(isOnServer));
    await cutPower(mover);

    /** @param {string} status */
    const fire = (status) => (OWN_TURN.test(status) ? "Fire" : undefined);
    await until("the shop", async () => {
      for (const player of both) if (fire((await player.status()).text)) await player.pressIfThere("Fire");
      return spectator.count("shop_opened") > 0;
    }, 120_000);
    const winner = both[1 - seat];
    await winner.sees(/You have \$270\./);
    await winner.press("Buy Nova, ×1, $200");
    await winner.sees(/You have \$70\./);
    const canBuyLarge = async () => (await mover.buttons()).some((name) => name.startsWith("Buy Large"));
    await mover.until("a large projectile to be on sale", canBuyLarge);
    await mover.press("Buy Huge, ×1, $90");
    await mover.sees(/You have \$30\./);
    assert.equal(await canBuyLarge(), false);
    for (const player of both) await player.press("Done");

    await host.sees(/Round 2 of 2/);
    await playToResults(both, async (status, _, player) => {
      if (OWN_TURN.test(status)) await cutPower(player);
      return fire(status);
    });
    await host.sees(/^Results\..* Top score: .+ Most kills: .+ Most rounds: /);
    for (const player of both) assert.equal((await player.status()).desyncs, 0);
    const { standings } = await spectator.receives("result");
    assert.deepEqual((await server.api(`matches/${(await spectator.receives("saved")).match}`)).standings, standings);
  }),
);
