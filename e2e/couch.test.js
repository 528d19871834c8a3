// Tests gamepads, and a "couch": several people who play at one device.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { FAST_FRAMES, LOW_RES_LAPTOP, WebClient, launchBrowser, link } from "./support/browser.js";
import { Pad } from "./support/gamepads.js";
import { FIRE, JsonClient, LEFT, RIGHT, THRUST } from "./support/json-client.js";
import { scoped } from "./support/scope.js";
import { startServer } from "./support/server.js";

const timeout = 240_000;

const browser = await launchBrowser({ defer: after });

test("a couch of two joins an online room, and keeps its seats and its keys through a reload", { timeout }, () =>
  scoped(async (scope) => {
    const server = await startServer(scope);
    const room = await server.makeRoom({ seats: 3 });
    const rival = await JsonClient.enter(scope, server, "join", room);
    const couch = await WebClient.create(scope, browser, LOW_RES_LAPTOP);
    const { keyboard } = couch.page;
    await couch.open(link(server, room));
    await couch.sees(/^Lobby\./);
    await couch.type("Space", "KeyC");
    await couch.sees(/\(P1\) \(you, not ready\), .* \(P2\) \(you, not ready\)/);
    await couch.type("KeyM");
    await couch.sees(/The room has no more seats\./);

    rival.send("ready");
    await couch.press("Ready");
    await couch.sees(/\(P1\) in seat 2 and .* \(P2\) in seat 3\. Round 1/);
    for (const key of ["ArrowLeft", "Space", "KeyD", "KeyW", "KeyJ"]) await keyboard.down(key);
    await Promise.all([rival.seesHeld(1, LEFT | FIRE), rival.seesHeld(2, RIGHT | THRUST)]);
    await couch.staysInSync(rival);
    for (const key of ["ArrowLeft", "Space", "KeyD", "KeyW", "KeyJ"]) await keyboard.up(key);

    await couch.page.reload();
    await couch.sees(/\(P1\) in seat 2 and .* \(P2\) in seat 3\./);
    await Promise.all([rival.seesHeld(1, 0), rival.seesHeld(2, 0)]);
    // The second player presses fire first, and must not get the first player's ship.
    for (const key of ["KeyC", "KeyD"]) await keyboard.down(key);
    await Promise.all([rival.seesHeld(1, 0), rival.seesHeld(2, RIGHT | FIRE)]);
    for (const key of ["KeyC", "KeyD"]) await keyboard.up(key);

    await couch.press("Menu");
    await couch.leave();
    const { match } = await rival.receives("saved");
    const { standings, players, unranked } = await server.api(`matches/${match}`);
    assert.deepEqual([standings.length, players.length, unranked], [3, 2, "Some of its players shared a device."]);
    assert.doesNotMatch(server.output.stderr, /WARN|ERROR/);
  }),
);

test("gamepads alone work the menus, type a seed, share the couch, fly and pause", { timeout }, () =>
  scoped(async (scope) => {
    const server = await startServer(scope);
    const couch = await WebClient.create(scope, browser, LOW_RES_LAPTOP, FAST_FRAMES);
    await couch.open(link(server));
    await couch.sees(/^Title\. You are/);
    const first = await Pad.plugIn(couch, 0);
    await first.choose("Make a room");
    const [, room] = await couch.sees(/^Lobby\. Room (\w+)\./);
    const spectator = await JsonClient.enter(scope, server, "watch", room);

    await first.choose("Match options");
    await couch.sees(/^Match options\..* Next match: Random level\./);
    await first.choose("Type a seed");
    await couch.sees(/^Choose a seed\./);
    await first.tap("A");
    for (const key of ["2", "1", "Done"]) await first.choose(key);
    await couch.sees(/^Match options\..* Next match: Seed 21\./);
    await first.tap("B");
    await couch.sees(/^Lobby\./);

    const second = await Pad.plugIn(couch, 3);
    await second.tap("A", "A");
    await couch.sees(/\(P2\) \(you, not ready\)/);
    await second.tap("B");
    await couch.sees(/Players: [^,]* \(you, host, not ready\)\. A seat must be filled/);
    await second.tap("RT");
    await couch.sees(/\(P2\)/);
    await first.choose("Ready");
    await couch.sees(/^Match\..* Round 1/);

    await second.hold("Right", "LT", "RT");
    await spectator.seesHeld(1, RIGHT | THRUST | FIRE);
    await first.lean(0, 0.6);
    await spectator.seesFacing(0, 90);
    await first.lean(0, 0);

    await second.hold("Start");
    await couch.sees(/ Paused\./);
    await spectator.seesHeld(1, 0);
    await second.hold();
    await second.tap("Start");
    await couch.sees(/Going on in/);
    await couch.staysInSync(spectator);
    await second.unplug();
    await couch.sees(/P2: press fire on your controller\. Paused\./);
    await first.choose("Leave");
    await couch.sees(/^Leave the match\?/);
    await first.choose("Leave");
    await couch.sees(/^Title\./);
  }),
);
