// What each variant sends to its clients.

import { schema, t } from "@colyseus/schema";
import { HEIGHT, WIDTH } from "./arena.js";

/** @import { Drifter } from "./arena.js" */
/**
 * @typedef {object} Variant
 * @property {string | number} inputMessage The type of an input message.
 * @property {new () => any} State The schema of a room's state.
 * @property {boolean} patchesDrifters Whether every patch has the positions of rocks and bullets.
 * @property {(rock: Drifter) => { x: number, y: number }} rock Makes a rock's entry in the state.
 * @property {(bullet: Drifter) => { x: number, y: number }} bullet Makes a bullet's entry in the state.
 */

const position = () => ({
  x: t.quantized({ min: 0, max: WIDTH, mode: "wrap" }),
  y: t.quantized({ min: 0, max: HEIGHT, mode: "wrap" }),
});

export const Ship = schema({
  ...position(),
  angle: t.angle({ bits: 8 }),
  thrusting: t.boolean(),
  score: t.uint16(),
}, "Ship");

/**
 * @param {new () => import("@colyseus/schema").Schema} Rock
 * @param {new () => import("@colyseus/schema").Schema} Bullet
 * @param {string} name
 */
const state = (Rock, Bullet, name) => schema({
  tick: t.number(),
  ships: t.array(Ship),
  rocks: t.map(Rock),
  bullets: t.map(Bullet),
}, name);

const Rock = schema({ ...position(), size: t.uint8() }, "Rock");
const Bullet = schema(position(), "Bullet");

const RockSpawn = schema({
  x: t.uint16(), y: t.uint16(), vx: t.int8(), vy: t.int8(), tick: t.number(), size: t.uint8(),
}, "RockSpawn");
const BulletSpawn = schema({
  x: t.uint16(), y: t.uint16(), vx: t.int16(), vy: t.int16(), tick: t.number(),
}, "BulletSpawn");

/** @type {Record<import("./child.js").VariantName, Variant>} */
export const VARIANTS = {
  idiomatic: {
    inputMessage: "input",
    State: state(Rock, Bullet, "IdiomaticState"),
    patchesDrifters: true,
    rock: ({ x, y, size }) => new Rock({ x, y, size }),
    bullet: ({ x, y }) => new Bullet({ x, y }),
  },
  tuned: {
    inputMessage: 0,
    State: state(RockSpawn, BulletSpawn, "TunedState"),
    patchesDrifters: false,
    rock: ({ x0, y0, vx, vy, born, size }) => new RockSpawn({ x: x0, y: y0, vx, vy, tick: born, size }),
    bullet: ({ x0, y0, vx, vy, born }) => new BulletSpawn({ x: x0, y: y0, vx, vy, tick: born }),
  },
};
