// Tests the dash of Five Point Five on each kind of controller.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { FAST_FRAMES, LOW_RES_LAPTOP, PHONE, WebClient, launchBrowser, link } from "./support/browser.js";
import { Pad } from "./support/gamepads.js";
import { JsonClient } from "./support/json-client.js";
import { scoped } from "./support/scope.js";
import { startServer } from "./support/server.js";

/** @import { BrowserContextOptions } from "playwright-core" */
/** @import { Scope } from "./support/scope.js" */

const timeout = 240_000;
const COUNTDOWN_TICKS = 180;
/** The middle of the dash button on `PHONE`. */
const DASH_BUTTON = /** @type {const} */ ([311, 477]);

const browser = await launchBrowser({ defer: after });

/**
 * Starts a match in which the page has the first seat, and waits until the ships can fly.
 * @param {Scope} scope
 * @param {BrowserContextOptions} device
 */
async function startFlying(scope, device) {
  const server = await startServer(scope);
  const room = await server.makeRoom({ seats: 2, seed: "1" });
  const player = await WebClient.create(scope, browser, device, FAST_FRAMES);
  await player.open(link(server, room));
  await player.sees(/^Lobby\./);
  const rival = await JsonClient.enter(scope, server, "join", room);
  rival.send("ready");
  await player.press("Ready");
  await player.sees(/Round 1: rocks/);
  // The page runs ahead, so it says that while a press could still fall on the countdown's last tick.
  await rival.until("the countdown to be well over", () => rival.tick > COUNTDOWN_TICKS + 30);
  return { player, rival };
}

/**
 * Waits until the page's ship can dash, does `press`, and waits for the server to report the dash.
 * @param {JsonClient} rival
 * @param {() => Promise<unknown>} press
 */
async function dashes(rival, press) {
  await rival.until("the dash to be ready", () => rival.ship(0)?.status === "flying" && rival.ship(0)?.dash?.charge === 100);
  const before = rival.count("dashed", 0);
  await press();
  await rival.until("a dash", () => rival.count("dashed", 0) > before);
  // The newest view will not do, because the dash may have recharged while a busy machine kept this test waiting.
  assert.ok(Number(rival.viewWithEvent.get("dashed")?.state.ships[0]?.dash?.charge) < 100);
}

test("a key and a gamepad's button dash, and pulling the stick down does not", { timeout }, () =>
  scoped(async (scope) => {
    const { player, rival } = await startFlying(scope, LOW_RES_LAPTOP);
    const pad = await Pad.plugIn(player, 0);
    await pad.lean(0, 0.7);
    await rival.seesFacing(0, 90);
    await pad.lean(0, 0);
    assert.equal(rival.count("dashed", 0), 0);

    await dashes(rival, () => player.page.keyboard.press("ArrowDown"));
    await dashes(rival, () => pad.tap("B"));
    await player.staysInSync(rival);
  }),
);

test("a tap on the dash button dashes, and fires no shot", { timeout }, () =>
  scoped(async (scope) => {
    const { player, rival } = await startFlying(scope, PHONE);
    await dashes(rival, () => player.page.touchscreen.tap(...DASH_BUTTON));
    await player.staysInSync(rival);
    assert.equal(rival.count("fired", 0), 0);
  }),
);
