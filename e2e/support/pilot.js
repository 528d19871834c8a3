// Plays Flappy Duck on a page, with its real keys, from what a spectator sees.
//
// A run counts for the leaderboard only if the server drew its seed, so this must score on any level. It
// must also score when a busy machine delays their inputs.

import { setTimeout as sleep } from "node:timers/promises";

/** @import { WebClient } from "./browser.js" */
/** @import { JsonClient } from "./json-client.js" */

// These follow shared/src/games/runner. Lengths are in pixels, and times in seconds.
const DUCK_GRAVITY = 1680;
const DUCK_HALF_HEIGHT = 18;
const FLAP_HEIGHT = 80;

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
