// Plays one match with full decoding. After every patch, it compares what each client sees with the server's
// simulation at the same tick.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { HEIGHT, TICK_RATE, WIDTH } from "./arena.js";
import { handleCommands } from "./child.js";
import { joinMatch } from "./client.js";
import { THRUST } from "./player.js";
import { ArenaRoom, serve } from "./room.js";

/** @import { Drifter, Ship } from "./arena.js" */
/** @typedef {{ ships: Ship[], rocks: Drifter[], bullets: Drifter[] }} Snapshot */

/** Rounding both axes to 16 bits moves a body by up to 0.014 px. */
const TOLERANCE_PX = 0.02;
/** The simulation at each patch, by tick. @type {Map<number, Snapshot[]>} */
const history = new Map();
const report = { patches_checked: 0, bodies_checked: 0, worst_error_px: 0 };

class RecordedRoom extends ArenaRoom {
  onBeforePatch() {
    super.onBeforePatch();
    const { tick, ships, rocks, bullets } = this.arena;
    /** @type {<T>(bodies: T[]) => T[]} */
    const copy = (bodies) => bodies.map((body) => ({ ...body }));
    if (!history.has(tick)) history.set(tick, []);
    history.get(tick)?.push({ ships: copy(ships), rocks: copy(rocks), bullets: copy(bullets) });
  }
}

/** The distance between two points on a loop. @type {(a: number, b: number, span: number) => number} */
const apart = (a, b, span) => Math.abs(a - b - span * Math.round((a - b) / span));

/**
 * @param {{ x: number, y: number, vx?: number, vy?: number, tick?: number }} seen A position, or a spawn with its tick.
 * @param {{ x: number, y: number }} actual
 * @param {number} tick
 */
function checkPosition(seen, actual, tick) {
  const age = seen.tick === undefined ? 0 : (tick - seen.tick) / TICK_RATE;
  const error = Math.hypot(
    apart(seen.x + (seen.vx ?? 0) * age, actual.x, WIDTH),
    apart(seen.y + (seen.vy ?? 0) * age, actual.y, HEIGHT));
  assert(error <= TOLERANCE_PX, `a body is ${error} px off at tick ${tick}`);
  report.worst_error_px = Math.max(report.worst_error_px, error);
  report.bodies_checked++;
}

/** @param {any} state What a client has decoded. */
function check(state) {
  // Two patches can share a tick. They then differ only in the buttons that are held.
  const records = history.get(state.tick);
  assert(records, `the server sent no patch at tick ${state.tick}`);
  const [actual] = records;
  actual.ships.forEach((ship, seat) => {
    const seen = state.ships[seat];
    checkPosition(seen, ship, state.tick);
    assert(apart(seen.angle, ship.angle, 2 * Math.PI) <= (2 * Math.PI) / 256);
    assert(records.some(({ ships }) => seen.thrusting === Boolean(ships[seat].buttons & THRUST)));
    assert.equal(seen.score, ship.score);
  });
  for (const kind of /** @type {const} */ (["rocks", "bullets"])) {
    assert.equal(state[kind].size, actual[kind].length, `number of ${kind} at tick ${state.tick}`);
    for (const body of actual[kind]) {
      const seen = state[kind].get(body.key);
      checkPosition(seen, body, state.tick);
      assert.equal(seen.size ?? 0, body.size);
    }
  }
  report.patches_checked++;
}

handleCommands({
  /** @param {import("./child.js").Options} options */
  async verify({ variant, seed, seconds }) {
    const { url } = await serve(RecordedRoom);
    const connections = await joinMatch(url, variant, seed * 1000);
    // The full state that a client gets as it joins may fall between two patches, so it is not checked.
    await sleep(200);
    for (const room of connections) room.onStateChange(check);
    const since = connections[0].state.tick;
    await sleep(seconds * 1000);

    assert(report.patches_checked >= connections.length * seconds * 10, "too few patches arrived");
    const shooters = new Set([...history.values()]
      .flatMap(([{ bullets }]) => bullets.filter(({ born }) => born > since).map(({ owner }) => owner)));
    assert.equal(shooters.size, connections.length, "not every client made its ship fire");
    return report;
  },
});
