// Sector 7G and Hoshi, from the title screen to the leaderboard.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { IDLE_FRAMES, LOW_RES_LAPTOP, SLOW_FRAMES, WebClient, launchBrowser } from "./support/browser.js";
import { JsonClient, TICKS_PER_SECOND } from "./support/json-client.js";
import { flyInCircles, shootOneDart } from "./support/pilot.js";
import { scoped } from "./support/scope.js";
import { assertScoreOnBoard, startRun } from "./support/score-runs.js";
import { startServer } from "./support/server.js";
import { openTwoPages, startMatch } from "./support/two-pages.js";

const timeout = 300_000;

const browser = await launchBrowser({ defer: after });

test("one page plays Sector 7G onto its board", { timeout }, () =>
  scoped(async (scope) => {
    const server = await startServer(scope);
    const pilot = await WebClient.create(scope, browser, LOW_RES_LAPTOP);
    const spectator = await startRun(scope, server, pilot, "Sector 7G");
    await flyInCircles(pilot, spectator);
    // The enemies keep to their posts for the first minute.
    await pilot.setFrames(IDLE_FRAMES);
    await spectator.waitTicks(55 * TICKS_PER_SECOND - spectator.tick);
    await pilot.setFrames(SLOW_FRAMES);
    await shootOneDart(pilot, spectator, "nose");
    await assertScoreOnBoard(server, pilot, spectator, "sector-7g");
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
    // The enemies attack at once, so the host does not wait for the friend.
    await Promise.all([shootOneDart(host, spectator, "north"), friendFires()]);
    const score = await assertScoreOnBoard(server, host, spectator, "hoshi?team=2");
    assert.equal(await assertScoreOnBoard(server, friend, spectator, "hoshi?team=2", 1), score);
  }),
);
