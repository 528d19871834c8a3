// Flies Sector 7G or Hoshi on a page, by its keys and mouse, from what a spectator sees.

import assert from "node:assert/strict";

/** @import { Visitor } from "./browser.js" */
/** @import { Guest } from "./guest.js" */

const SPACE = 4000;
const SHOT_SPEED = 900;
const RANGE = 550;
const MOST_RUNS = 4;

/**
 * Plays until a run ends with a score. Levels are random and pages are slow, so one can be lost without any.
 * @param {Visitor[]} team Only the first flies.
 * @param {Guest} spectator
 * @param {boolean} viewTurns
 */
export async function flyToScore(team, spectator, viewTurns) {
  for (let run = 1; (await dogfight(team[0], spectator, viewTurns)).standings[0].score === 0; run++) {
    assert.ok(run < MOST_RUNS, `${run} runs ended without a score`);
    await spectator.hears("saved");
    spectator.heard = {};
    for (const visitor of team) await visitor.press(/^(Play again|Rematch)$/);
  }
}

/**
 * Flies at the nearest enemy and shoots one. Then it waits to be shot down, and gives the result.
 * @param {Visitor} pilot In seat 0.
 * @param {Guest} spectator
 * @param {boolean} viewTurns
 */
async function dogfight(pilot, spectator, viewTurns) {
  const { mouse, keyboard } = pilot.page;
  const { width, height } = pilot.page.viewportSize() ?? { width: 0, height: 0 };
  /** @type {Record<string, boolean>} */
  const held = {};
  /** Only changes are sent, since each waits for a frame. @param {Record<string, boolean>} wanted */
  const hold = async (wanted) => {
    for (const [key, isHeld] of Object.entries(wanted)) {
      if (isHeld === (held[key] ?? false)) continue;
      held[key] = isHeld;
      if (key === "mouse") await (isHeld ? mouse.down() : mouse.up());
      else await (isHeld ? keyboard.down(key) : keyboard.up(key));
    }
  };
  const fly = async () => {
    const target = aimAtNearest(spectator);
    if (!target) return;
    const { bearing, fromNose, distance, isAsleep } = target;
    const onScreen = viewTurns ? fromNose - Math.PI / 2 : bearing;
    await mouse.move(width / 2 + 100 * Math.cos(onScreen), height / 2 + 100 * Math.sin(onScreen));
    await hold({
      ArrowLeft: isAsleep && Math.sin(fromNose) < -0.45,
      ArrowRight: isAsleep && Math.sin(fromNose) >= -0.45 && Math.cos(fromNose) < 0.85,
      ArrowUp: isAsleep && Math.cos(fromNose) > 0.6,
      mouse: spectator.heard.view?.state.score === 0 && distance < RANGE,
    });
  };
  await spectator.until("the last ship to be lost", () => fly().then(() => spectator.heard.result), 180_000);
  await hold({ ArrowLeft: false, ArrowRight: false, ArrowUp: false, mouse: false });
  return spectator.hears("result");
}

/**
 * The way from seat 0 to where a shot would meet the nearest enemy, in radians.
 * @param {Guest} spectator
 */
function aimAtNearest(spectator) {
  const [ship, enemies] = [spectator.ship(0), spectator.heard.view?.state.enemies];
  if (!ship || !enemies?.length) return undefined;
  const sightings = enemies.map(({ pos, vel }) => {
    const offset = pos.map((along, axis) => ((along - ship.pos[axis] + 1.5 * SPACE) % SPACE) - SPACE / 2);
    return { offset, vel, distance: Math.hypot(...offset) };
  });
  const [{ offset, vel, distance }] = sightings.sort((one, other) => one.distance - other.distance);
  const seconds = Math.min(distance, RANGE) / SHOT_SPEED;
  const [x, y] = offset.map((along, axis) => along + (vel[axis] - ship.vel[axis]) * seconds);
  const bearing = Math.atan2(y, x);
  const isAsleep = enemies.every(({ tactic }) => tactic === "patrol");
  return { bearing, fromNose: bearing - (ship.heading * Math.PI) / 180, distance, isAsleep };
}
