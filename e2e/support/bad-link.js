// A browser playing through a bad link. The tests play this briefly, and the benchmark at length.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { BLURRY_LAPTOP, FAST_FRAMES, Visitor, launchBrowser, link } from "./browser.js";
import { FIRE, Guest, LEFT, RIGHT, TICKS_PER_SECOND } from "./guest.js";
import { seeded, startProxy } from "./proxy.js";
import { startServer } from "./server.js";
import { until } from "./until.js";
import { wiretap } from "./wiretap.js";

/** @typedef {Awaited<ReturnType<typeof startMatch>>} Match */

export const BAD_LINK = { delayMs: 75, jitterMs: 30, seed: 55 };
const SEAT = 0;
/** Longer than a gun takes to reload. */
const RELOAD_TICKS = 30;
/** A page in sync still trails the server by the link's delay and the gap between two batches. */
const TRAILING_TICKS = Math.ceil(((BAD_LINK.delayMs + BAD_LINK.jitterMs) * TICKS_PER_SECOND) / 1000) + 15;

/**
 * The page is behind the proxy. Its rival, a program, is not, and sees what reaches the server.
 * @param {import("./scope.js").Scope} scope
 * @param {typeof FAST_FRAMES} [frames]
 */
export async function startMatch(scope, frames = FAST_FRAMES) {
  const server = await startServer(scope);
  const proxy = await startProxy(scope, server.port, BAD_LINK);
  const room = await server.makeRoom({ seats: 2, seed: "1" });
  const player = await Visitor.arrive(scope, await launchBrowser(scope), BLURRY_LAPTOP, frames);
  const wire = wiretap(player.page, SEAT);
  await player.open(link(proxy, room));
  await player.sees(/^Lobby\./);
  const witness = await Guest.enter(scope, server, "join", room);
  witness.send("ready");
  await player.press("Ready");
  await player.sees(/Round 1: rocks/);
  return { player, witness, wire };
}

/**
 * Taps the trigger, each time too briefly to span a frame, and waits for each shot.
 * @param {Match} match
 * @param {number} shots
 */
export async function tapFire({ player, witness, wire }, shots) {
  const appliedTaps = () => wire.applied.filter(({ controls }) => controls & FIRE).length;
  const outcomes = () => witness.count("fired", SEAT) + witness.count("wrecked", SEAT);
  const isInPlay = () => ["flying", "safe"].includes(witness.ship(SEAT)?.status ?? "");
  while (witness.count("fired", SEAT) < shots) {
    await witness.until("the ship to be in play", isInPlay);
    const [tapsBefore, outcomesBefore] = [appliedTaps(), outcomes()];
    await player.page.keyboard.press("Space");
    await witness.until("the server to apply a tap", () => appliedTaps() > tapsBefore, 10_000);
    // A rock may wreck the ship while the tap is on its way. Then the tap arrives, but fires nothing.
    await witness.until("a tap to fire a shot", () => outcomes() > outcomesBefore, 10_000);
    await witness.letPass(RELOAD_TICKS);
  }
}

/**
 * Changes a key about six times a second, and checks that the server applied every change in order.
 * @param {Match} match
 * @param {number} taps
 * @returns {Promise<number[]>} How many ticks late each change was.
 */
export async function tapTurn({ player, witness, wire }, taps) {
  const random = seeded(BAD_LINK.seed);
  const [sentBefore, appliedBefore] = [wire.sent.length, wire.applied.length];
  /** @type {number[]} */
  const expected = [];
  for (let change = 0; change < 2 * taps; change++) {
    const isDown = change % 2 === 0;
    await player.page.keyboard[isDown ? "down" : "up"]("ArrowLeft");
    expected.push(isDown ? LEFT : 0);
    // On a busy machine, two taps could otherwise fall within one frame and read as one.
    const isSent = () => wire.sent.length >= sentBefore + expected.length;
    await Promise.all([sleep(80 + 170 * random()), until("the page to send a change of keys", isSent)]);
  }
  await witness.until(
    "every tap to be applied",
    () => wire.applied.length >= appliedBefore + expected.length,
  );
  const applied = wire.applied.slice(appliedBefore);
  assert.deepEqual(
    applied.map(({ controls }) => controls),
    expected,
  );
  const lateness = applied.map(({ tick }, index) => tick - wire.sent[sentBefore + index].tick);
  assert.ok(Math.min(...lateness) >= 0, "An input was applied before its tick");
  return lateness;
}

/**
 * Hides the tab with a key down, and checks that it comes back with no key stuck.
 * @param {Match} match
 * @param {number} seconds
 * @returns Measured against the tick that the server was on when the tab was shown: how far behind
 *   the page was after its first frame, and how long it took to catch up.
 */
export async function hideTab({ player, witness }, seconds) {
  await player.page.keyboard.down("ArrowRight");
  await witness.seesHeld(SEAT, RIGHT);
  // A hidden page never hears of the key's release.
  await player.tab("hide");
  await witness.seesHeld(SEAT, 0);
  const frozen = (await player.status()).tick;
  // A busy rival gives the page the most to catch up on.
  let left = false;
  const fidget = setInterval(() => witness.send({ input: { left: (left = !left) } }), 50);
  await witness.letPass(seconds * TICKS_PER_SECOND).finally(() => clearInterval(fidget));
  assert.equal((await player.status()).tick, frozen, "A hidden page must get no frames");

  const shown = { tick: witness.tick, at: performance.now() };
  await player.tab("show");
  await player.nextFrame();
  const ticksBehind = shown.tick - (await player.status()).tick;
  // The status shows its tick only once a second, so waiting for the very same tick would time that.
  await player.reaches(shown.tick - TRAILING_TICKS);
  const recovery = { ticksBehind, ms: performance.now() - shown.at };

  await player.staysInSync(witness);
  assert.equal(witness.ship(SEAT)?.controls, 0, "A key is stuck");
  await player.page.keyboard.down("ArrowLeft");
  await witness.seesHeld(SEAT, LEFT);
  await player.page.keyboard.up("ArrowLeft");
  return recovery;
}
