import assert from "node:assert/strict";
import { test } from "node:test";

import { IDLE_FRAMES, LOW_RES_LAPTOP, SLOW_FRAMES, WebClient, launchBrowser, link } from "./support/browser.js";
import { FIRE, JsonClient, LEFT, LONGEST_ROUND_MS, RIGHT } from "./support/json-client.js";
import { openNativeClient } from "./support/native-client.js";
import { assertRecorded } from "./support/results.js";
import { scoped } from "./support/scope.js";
import { startServer } from "./support/server.js";

/** One win takes the match, but drawn rounds are played again. */
const LONGEST_MATCH_MS = 3 * LONGEST_ROUND_MS;
const RESULTS = /^Results\..* Not on the leaderboard\..*/;

test("the native client and a page play a match to the same result", { timeout: 2 * LONGEST_MATCH_MS }, () =>
  scoped(async (scope) => {
    const server = await startServer(scope);
    const room = await server.makeRoom({ seats: 3, settings: { wins: 1 } });
    const laptop = await WebClient.create(scope, await launchBrowser(scope), LOW_RES_LAPTOP);
    await laptop.open(link(server, room));
    await laptop.sees(/^Lobby\./);
    const native = await openNativeClient(scope, [`${server.url}?room=${room}`]);
    await native.says(new RegExp(`^Lobby\\. Room ${room}\\.`));
    const spectator = await JsonClient.enter(scope, server, "watch", room);

    // A hard bot ends the round sooner.
    await laptop.press("Add bot");
    await laptop.press(/: medium$/);
    await native.says(/\(hard\)/);
    await native.xdotool("key", "Return");
    await laptop.press("Ready");
    await native.says(/^Match\..* in seat 2\. Round 1/);
    await laptop.sees(/^Match\..* in seat 1\./);

    await native.xdotool("keydown", "Right", "keydown", "space");
    await laptop.page.keyboard.down("ArrowLeft");
    await laptop.page.keyboard.down("Space");
    await spectator.seesHeld(0, LEFT | FIRE);
    await spectator.seesHeld(1, RIGHT | FIRE);
    await Promise.all([spectator.seesShot(0), spectator.seesShot(1)]);

    await laptop.setFrames(IDLE_FRAMES);
    await spectator.receives("saved", LONGEST_MATCH_MS);
    await laptop.setFrames(SLOW_FRAMES);
    const [status] = await native.says(RESULTS);
    assert.equal((await laptop.sees(RESULTS))[0], status);
    await assertRecorded(status, await spectator.receives("result"), server);
    assert.equal((await laptop.status()).desyncs, 0);
    assert.doesNotMatch(server.output.stderr, /WARN|ERROR/);
  }),
);
