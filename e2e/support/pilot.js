// Plays the score games on a page, with its real keys and mouse, from what a spectator sees.
//
// A run counts for the leaderboard only if the server drew its seed, so these tactics must score on any level. They
// must also score when a busy machine delays their inputs.

import { setTimeout as sleep } from "node:timers/promises";

import { LEFT, THRUST } from "./json-client.js";

/** @import { WebClient } from "./browser.js" */
/** @import { JsonClient } from "./json-client.js" */

// These follow docs/flight.md and shared/src/games/runner. Lengths are in pixels, and times in seconds.
const SPACE_SIZE = 4000;
const SHOT_SPEED = 900;
const SHOT_RANGE = 630;
const DUCK_GRAVITY = 1680;
const DUCK_HALF_HEIGHT = 18;
const FLAP_HEIGHT = 80;

/** Firing starts well out of range, so that a late trigger is still in time. */
const OPEN_FIRE_AT = 1000;

/**
 * Turns and thrusts in Sector 7G, and stops again. The ship flies in small circles, so it comes near no enemy.
 * @param {WebClient} pilot In seat 0.
 * @param {JsonClient} spectator
 */
export async function flyInCircles({ page: { keyboard } }, spectator) {
  await keyboard.down("ArrowLeft");
  await keyboard.down("ArrowUp");
  await spectator.seesHeld(0, LEFT | THRUST);
  await keyboard.up("ArrowUp");
  await keyboard.up("ArrowLeft");
  await spectator.seesHeld(0, 0);
}

/**
 * Scores in Sector 7G or Hoshi by shooting a dart, and then holds fire so that the run ends.
 *
 * Every first level has darts, and a dart flies straight at a ship that is not moving. So the ship stays where it is, and
 * the aim stays right even if it arrives late.
 *
 * @param {WebClient} pilot In seat 0.
 * @param {JsonClient} spectator
 * @param {"nose" | "north"} top What is at the top of the game's picture.
 */
export async function shootOneDart({ page }, spectator, top) {
  const { width, height } = page.viewportSize() ?? { width: 0, height: 0 };
  const aim = async () => {
    const dart = nearestDart(spectator);
    if (!dart) return false;
    const angle = top === "nose" ? dart.fromNose - Math.PI / 2 : dart.bearing;
    await page.mouse.move(width / 2 + 200 * Math.cos(angle), height / 2 + 200 * Math.sin(angle));
    return dart.distance < OPEN_FIRE_AT;
  };
  await spectator.until("a dart to attack", aim);
  await page.mouse.down();
  await spectator.until("a kill", async () => {
    await aim();
    return spectator.count("killed", 0) > 0 || spectator.latest.result;
  });
  await page.mouse.up();
}

/**
 * Finds the nearest dart that has left its post. The angles, in radians, point to where a shot would meet it.
 * @param {JsonClient} spectator
 */
function nearestDart(spectator) {
  const [ship, enemies = []] = [spectator.ship(0), spectator.latest.view?.state.enemies];
  if (!ship) return undefined;
  const darts = enemies.filter(({ breed, tactic }) => breed === "dart" && tactic !== "patrol").map(({ pos, vel }) => {
    const offset = pos.map((along, axis) => ((along - ship.pos[axis] + 1.5 * SPACE_SIZE) % SPACE_SIZE) - SPACE_SIZE / 2);
    const distance = Math.hypot(...offset);
    const seconds = Math.min(distance, SHOT_RANGE) / (SHOT_SPEED + Math.hypot(...vel));
    const [x, y] = offset.map((along, axis) => along + vel[axis] * seconds);
    const bearing = Math.atan2(y, x);
    return { distance, bearing, fromNose: bearing - (ship.heading * Math.PI) / 180 };
  });
  return darts.sort((one, other) => one.distance - other.distance).at(0);
}

/**
 * Scores in Flappy Duck by flapping through the first gap, and then lets the duck fall.
 *
 * Each flap is timed for the highest point from which it cannot hit the upper post. A flap can be late but never early,
 * so this leaves the whole rest of the gap for delays.
 *
 * @param {WebClient} player In seat 0.
 * @param {JsonClient} spectator
 */
export async function flapThroughFirstGap({ page }, spectator) {
  for (let flaps = 0; ; ) {
    const { things = [], runners = [] } = (await spectator.nextView()).state;
    const [{ body, score, hearts }] = runners;
    if (score > 0 || hearts === 0) return;
    // Until the last flap shows in the view, the duck's path is not known.
    if (spectator.count("rose", 0) < flaps) continue;

    const [upperPost] = things;
    const flapAt = upperPost.size[1] + DUCK_HALF_HEIGHT + FLAP_HEIGHT;
    if (!body.is_resting) await sleep(1000 * secondsToFall(flapAt - body.y, body.fall));
    await page.keyboard.press("Space");
    flaps++;
  }
}

/**
 * How long until a duck falls past a height. It is 0 if the duck is below that height and will stay there.
 * @param {number} drop How far below the duck the height is.
 * @param {number} speed The duck's speed downwards.
 */
function secondsToFall(drop, speed) {
  const squared = speed ** 2 + 2 * DUCK_GRAVITY * drop;
  return squared > 0 ? Math.max(0, Math.sqrt(squared) - speed) / DUCK_GRAVITY : 0;
}
