// A page that plays over a slow and uneven network link. netcode.test.js plays briefly, and bench/browser.js for longer.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { FAST_FRAMES, LOW_RES_LAPTOP, WebClient, launchBrowser, link } from "./browser.js";
import { seeded, startProxy } from "./delay-proxy.js";
import { logInputs } from "./input-log.js";
import { FIRE, JsonClient, LEFT, RIGHT, TICKS_PER_SECOND } from "./json-client.js";
import { startServer } from "./server.js";
import { until } from "./until.js";

/** @typedef {Awaited<ReturnType<typeof startMatch>>} Match */

export const BAD_LINK = { delayMs: 75, jitterMs: 30, seed: 55 };
const SEAT = 0;
/** This is longer than a gun takes to reload. */
const RELOAD_TICKS = 30;
/** A page in sync still trails the server by the link's delay and the gap between two batches. */
const TRAILING_TICKS = Math.ceil(((BAD_LINK.delayMs + BAD_LINK.jitterMs) * TICKS_PER_SECOND) / 1000) + 15;

/**
 * Starts a match between a page behind the bad link and a rival that connects directly. The rival shows what reaches the server.
 * @param {import("./scope.js").Scope} scope
 * @param {typeof FAST_FRAMES} [frames]
 */
export async function startMatch(scope, frames = FAST_FRAMES) {
  const server = await startServer(scope);
  const proxy = await startProxy(scope, server.port, BAD_LINK);
  const room = await server.makeRoom({ seats: 2, seed: "1" });
  const player = await WebClient.create(scope, await launchBrowser(scope), LOW_RES_LAPTOP, frames);
  const inputs = logInputs(player.page, SEAT);
  await player.open(link(proxy, room));
  await player.sees(/^Lobby\./);
  const rival = await JsonClient.enter(scope, server, "join", room);
  rival.send("ready");
  await player.press("Ready");
  await player.sees(/Round 1: rocks/);
  return { player, rival, inputs };
}

/**
 * Taps the fire key, each time for less than a frame, and waits for each shot.
 * @param {Match} match
 * @param {number} shots
 */
export async function tapFire({ player, rival, inputs }, shots) {
  const appliedTaps = () => inputs.applied.filter(({ controls }) => controls & FIRE).length;
  const outcomes = () => rival.count("fired", SEAT) + rival.count("wrecked", SEAT);
  const isInPlay = () => ["flying", "safe"].includes(rival.ship(SEAT)?.status ?? "");
  while (rival.count("fired", SEAT) < shots) {
    await rival.until("the ship to be in play", isInPlay);
    const [tapsBefore, outcomesBefore] = [appliedTaps(), outcomes()];
    await player.page.keyboard.press("Space");
    await rival.until("the server to apply a tap", () => appliedTaps() > tapsBefore, 10_000);
    // A rock may wreck the ship while the tap is on its way. Then the tap arrives, but fires nothing.
    await rival.until("a tap to fire a shot", () => outcomes() > outcomesBefore, 10_000);
    await rival.waitTicks(RELOAD_TICKS);
  }
}

/**
 * Changes a key about six times a second, and checks that the server applied every change in order.
 * @param {Match} match
 * @param {number} taps
 * @returns {Promise<number[]>} How many ticks late each change was.
 */
export async function tapTurn({ player, rival, inputs }, taps) {
  const random = seeded(BAD_LINK.seed);
  const [sentBefore, appliedBefore] = [inputs.sent.length, inputs.applied.length];
  /** @type {number[]} */
  const expected = [];
  for (let change = 0; change < 2 * taps; change++) {
    const isDown = change % 2 === 0;
    await player.page.keyboard[isDown ? "down" : "up"]("ArrowLeft");
    expected.push(isDown ? LEFT : 0);
    // On a busy machine, two taps could otherwise fall within one frame and read as one.
    const isSent = () => inputs.sent.length >= sentBefore + expected.length;
    await Promise.all([sleep(80 + 170 * random()), until("the page to send a change of keys", isSent)]);
  }
  await rival.until(
    "every tap to be applied",
    () => inputs.applied.length >= appliedBefore + expected.length,
  );
  const applied = inputs.applied.slice(appliedBefore);
  assert.deepEqual(
    applied.map(({ controls }) => controls),
    expected,
  );
  const lateness = applied.map(({ tick }, index) => tick - inputs.sent[sentBefore + index].tick);
  assert.ok(Math.min(...lateness) >= 0, "An input was applied before its tick");
  return lateness;
}

/**
 * Hides the tab with a key down, and checks that it comes back with no key stuck.
 * @param {Match} match
 * @param {number} seconds
 * @returns How far the page was behind the server after its first frame, and how long it took to catch up.
 *   Both are measured against the server's tick at the moment when the tab was shown.
 */
export async function hideTab({ player, rival }, seconds) {
  await player.page.keyboard.down("ArrowRight");
  await rival.seesHeld(SEAT, RIGHT);
  // A browser does not tell a hidden page that a key was released, so the page must release it by itself.
  await player.setTab("hide");
  await rival.seesHeld(SEAT, 0);
  const frozen = (await player.status()).tick;
  // The rival keeps changing its keys, so that the page has many inputs to catch up on.
  let left = false;
  const turning = setInterval(() => rival.send({ input: { left: (left = !left) } }), 50);
  await rival.waitTicks(seconds * TICKS_PER_SECOND).finally(() => clearInterval(turning));
  assert.equal((await player.status()).tick, frozen, "A hidden page must get no frames");

  const shown = { tick: rival.tick, at: performance.now() };
  await player.setTab("show");
  await player.nextFrame();
  const ticksBehind = shown.tick - (await player.status()).tick;
  // The status updates its tick only once a second. Waiting for the exact tick could add that second to the figure.
  await player.reaches(shown.tick - TRAILING_TICKS);
  const recovery = { ticksBehind, ms: performance.now() - shown.at };

  await player.staysInSync(rival);
  assert.equal(rival.ship(SEAT)?.controls, 0, "A key is stuck");
  await player.page.keyboard.down("ArrowLeft");
  await rival.seesHeld(SEAT, LEFT);
  await player.page.keyboard.up("ArrowLeft");
  return recovery;
}
