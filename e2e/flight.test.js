// Sector 7G and Hoshi, from the title screen to the leaderboard.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { BLURRY_LAPTOP, Visitor, launchBrowser } from "./support/browser.js";
import { startMatch, twoFriends } from "./support/friends.js";
import { Guest } from "./support/guest.js";
import { flyInCircles, shootOneDart } from "./support/pilot.js";
import { scoped } from "./support/scope.js";
import { assertScoreOnBoard, startRun } from "./support/score-runs.js";
import { startServer } from "./support/server.js";

const timeout = 300_000;

const browser = await launchBrowser({ defer: after });

test("one page plays Sector 7G onto its board", { timeout }, () =>
  scoped(async (scope) => {
    const server = await startServer(scope);
    const pilot = await Visitor.arrive(scope, browser, BLURRY_LAPTOP);
    const spectator = await startRun(scope, server, pilot, "Sector 7G");
    await flyInCircles(pilot, spectator);
    await shootOneDart(pilot, spectator, "nose");
    await assertScoreOnBoard(server, pilot, spectator, "sector-7g");
  }),
);

test("two pages fly Hoshi as a team, and share its score", { timeout }, () =>
  scoped(async (scope) => {
    const friends = await twoFriends(scope, browser);
    const { server, host, friend } = friends;
    const spectator = await Guest.enter(scope, server, "watch", await startMatch(friends, "Hoshi"));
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
