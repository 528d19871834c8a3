// Sector 7G and Hoshi, from the title screen to the leaderboard.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { PHONE, WebClient, launchBrowser } from "./support/browser.js";
import { Pad } from "./support/gamepads.js";
import { JsonClient } from "./support/json-client.js";
import { scoped } from "./support/scope.js";
import { assertScoreOnBoard, startRun } from "./support/score-runs.js";
import { startServer } from "./support/server.js";
import { openTwoPages, startMatch } from "./support/two-pages.js";

const timeout = 300_000;
/** The middle of the power button on `PHONE`. */
const POWER_BUTTON = /** @type {const} */ ([311, 477]);
/** The controls `fire`, `aim` and `aim_32`. */
const FIRE_TO_THE_RIGHT = (1 << 3) | (1 << 4) | (1 << 10);

const browser = await launchBrowser({ defer: after });

test("keys, a gamepad and a thumb each shift Sector 7G's power, and the right stick aims", { timeout }, () =>
  scoped(async (scope) => {
    const server = await startServer(scope);
    const pilot = await WebClient.create(scope, browser, PHONE);
    const spectator = await startRun(scope, server, pilot, "Sector 7G");
    const pad = await Pad.plugIn(pilot, 0);
    const tapPower = async () => {
      // The touch controls appear only once the screen has been touched.
      await pilot.page.touchscreen.tap(300, 300);
      await pilot.nextFrame();
      await pilot.page.touchscreen.tap(...POWER_BUTTON);
    };
    /** @type {[string, () => Promise<unknown>][]} */
    const shifts = [
      ["shields", () => pilot.page.keyboard.press("ArrowDown")],
      ["engines", () => pad.tap("B")],
      ["guns", tapPower],
    ];
    for (const [power, press] of shifts) {
      await press();
      await spectator.until(`power to the ${power}`, () => spectator.ship(0)?.power === power);
      // Two presses in successive frames would count as one that is held.
      await pilot.nextFrame();
    }
    await pad.aim(1, 0);
    await spectator.seesHeld(0, FIRE_TO_THE_RIGHT);
    await pilot.sees(/Sector 1: Take 2 nodes\..* Power: Guns\./);
    assert.equal((await pilot.status()).desyncs, 0);
  }),
);

test("two pages fly Hoshi as a team, and share its score", { timeout }, () =>
  scoped(async (scope) => {
    const pages = await openTwoPages(scope, browser);
    const { server, host, friend } = pages;
    const spectator = await JsonClient.enter(scope, server, "watch", await startMatch(pages, "Hoshi"));
    const friendFires = async () => {
      await friend.page.touchscreen.tap(300, 500);
      await spectator.until("the friend's shot", () => spectator.count("fired", 1) > 0);
    };
    // Mites circle a ship, so a gun that stays still is sure to meet one.
    await host.page.keyboard.down("Space");
    await Promise.all([spectator.until("a kill", () => spectator.count("killed", 0) > 0), friendFires()]);
    await host.page.keyboard.up("Space");
    const score = await assertScoreOnBoard(server, host, spectator, "hoshi?team=2");
    assert.equal(await assertScoreOnBoard(server, friend, spectator, "hoshi?team=2", 1), score);
  }),
);
