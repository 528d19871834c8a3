import assert from "node:assert/strict";
import { test } from "node:test";

import { launchBrowser } from "./support/browser.js";
import { playOut, startMatch, twoFriends } from "./support/friends.js";
import { Guest } from "./support/guest.js";
import { scoped } from "./support/scope.js";
import { until } from "./support/until.js";

/** @import { Visitor } from "./support/browser.js" */

const OWN_TURN = /Your turn\. Angle ([\d.]+), power ([\d.]+)\./;

/**
 * With no power, a shot comes down on its own tank. The turn may end first, since the status trails a shot.
 * @param {Visitor} visitor
 */
async function cutPower(visitor) {
  await visitor.page.keyboard.down("ArrowDown");
  await visitor.until("no power", ({ text }) => Number(OWN_TURN.exec(text)?.[2] ?? 0) === 0);
  await visitor.page.keyboard.up("ArrowDown");
}

test("two pages aim, fire, visit the shop and finish a match of Whirligig", { timeout: 300_000 }, () =>
  scoped(async (scope) => {
    const friends = await twoFriends(scope, await launchBrowser(scope));
    const { server, host, both } = friends;
    const spectator = await Guest.enter(scope, server, "watch", await startMatch(friends, "Whirligig", { Rounds: 1 }));
    const tanks = () => spectator.heard.view?.state.tanks ?? [];
    const ownGoal = async () => {
      const mover = await until("a turn", async () => {
        for (const visitor of both) if (OWN_TURN.test((await visitor.status()).text)) return visitor;
      });
      await mover.press("Weapons");
      await mover.press(/^Nova, ×\d, \$200/);
      await mover.press("Close");
      await cutPower(mover);
      return mover;
    };

    // The others see a drag and a button's nudge as the server has them.
    const mover = await ownGoal();
    const seat = both.indexOf(mover);
    await mover.page.mouse.move(150, 250);
    await mover.page.mouse.down();
    await mover.page.mouse.move(250, 300, { steps: 3 });
    await mover.nextFrame();
    await mover.page.mouse.up();
    await mover.sees(/power [1-9]\d\.\d\./);
    await mover.play("Angle: more");
    const [, angle, power] = await mover.sees(OWN_TURN);
    const shown = String([angle, power].map((tenths) => Math.round(Number(tenths) * 10)));
    await spectator.until(`the aim ${shown}`, () => String([tanks()[seat]?.aim.angle, tanks()[seat]?.aim.power]) === shown);
    await cutPower(mover);

    /** @param {string} status */
    const fire = (status) => (OWN_TURN.test(status) ? "Fire" : undefined);
    await until("the shop", async () => {
      for (const visitor of both) if (fire((await visitor.status()).text)) await visitor.pressIfThere("Fire");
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
    for (const visitor of both) await visitor.press("Done");

    await host.sees(/Round 2 of 2/);
    await playOut(both, async (status, _, visitor) => {
      if (OWN_TURN.test(status)) await cutPower(visitor);
      return fire(status);
    });
    await host.sees(/^Results\..* Top score: .+ Most kills: .+ Most rounds: /);
    for (const visitor of both) assert.equal((await visitor.status()).desyncs, 0);
    const { standings } = await spectator.hears("result");
    assert.deepEqual((await server.api(`matches/${(await spectator.hears("saved")).match}`)).standings, standings);
  }),
);
