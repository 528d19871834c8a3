// The game, with no networking. Units are pixels, seconds and radians.

import { FIRE, LEFT, Player, RIGHT, THRUST, seeded } from "./player.js";

/** @typedef {Ship | Drifter} Body */

export const WIDTH = 1600, HEIGHT = 900, TICK_RATE = 60, SEATS = 5;
const DT = 1 / TICK_RATE, TAU = 2 * Math.PI;

const SHIP_RADIUS = 16, TURN_RATE = 4, ACCELERATION = 300, DRAG = 0.5;
const BULLET_SPEED = 600, BULLET_TICKS = 60, RELOAD_TICKS = 12, BULLET_PUSH = 0.15;
const LARGE_ROCKS = 12, FRAGMENTS = 3;
// A rock's size is an index into these: small, medium, large.
const ROCK_RADIUS = [12, 24, 48], ROCK_SPEED = [100, 70, 40];
const MAX_HEAD_START_SECONDS = 300;

/** Brings a coordinate back into the arena. @type {(v: number, span: number) => number} */
const wrap = (v, span) => (v < 0 ? v + span : v >= span ? v - span : v);
/** The shortest form of a distance, which may cross an edge. @type {(d: number, span: number) => number} */
const shortest = (d, span) => (d > span / 2 ? d - span : d < -span / 2 ? d + span : d);

/** @param {Body} body */
function advance(body) {
  body.x = wrap(body.x + body.vx * DT, WIDTH);
  body.y = wrap(body.y + body.vy * DT, HEIGHT);
}

/**
 * The fraction of this tick at which the bullet touches the target, or Infinity if it misses.
 * @param {Drifter} bullet
 * @param {Body} target
 */
function sweep(bullet, target) {
  const { radius } = target;
  const px = shortest(bullet.x - target.x, WIDTH), dx = (bullet.vx - target.vx) * DT;
  if (Math.abs(px) > radius + Math.abs(dx)) return Infinity;
  const py = shortest(bullet.y - target.y, HEIGHT), dy = (bullet.vy - target.vy) * DT;
  const outside = px * px + py * py - radius * radius;
  if (outside <= 0) return 0;
  const closing = -(px * dx + py * dy), travel = dx * dx + dy * dy;
  const discriminant = closing * closing - travel * outside;
  if (closing <= 0 || discriminant < 0) return Infinity;
  const when = (closing - Math.sqrt(discriminant)) / travel;
  return when <= 1 ? when : Infinity;
}

export class Ship {
  /**
   * @param {number} x
   * @param {number} y
   * @param {number} angle
   */
  constructor(x, y, angle) {
    this.x = x;
    this.y = y;
    this.vx = 0;
    this.vy = 0;
    this.angle = angle;
    this.radius = SHIP_RADIUS;
    this.buttons = 0;
    this.reloadedAt = 0;
    this.score = 0;
  }
}

/** A rock or a bullet. It starts on whole numbers, so a client can work out its exact path from its spawn. */
export class Drifter {
  /**
   * @param {number} id
   * @param {number} born The tick of its spawn.
   * @param {number} x
   * @param {number} y
   * @param {number} vx
   * @param {number} vy
   */
  constructor(id, born, x, y, vx, vy) {
    this.key = id.toString(36);
    this.born = born;
    this.x = this.x0 = wrap(Math.round(x), WIDTH);
    this.y = this.y0 = wrap(Math.round(y), HEIGHT);
    this.vx = Math.round(vx);
    this.vy = Math.round(vy);
    // Only a rock has a size and a radius.
    this.size = 0;
    this.radius = 0;
    /** The ship that fired it, if it is a bullet. @type {Ship | null} */
    this.owner = null;
    /** Its copy in the state that clients get. room.js sets this. @type {{ x: number, y: number } | null} */
    this.synced = null;
  }
}

export class Arena {
  tick = 0;
  /** @type {Drifter[]} */
  rocks = [];
  /** @type {Drifter[]} */
  bullets = [];
  /** @type {(rock: Drifter) => void} */
  onRockGone = () => {};
  /** @type {(bullet: Drifter) => void} */
  onBulletGone = () => {};
  #nextId = 0;
  /** @type {Drifter[]} */
  #broken = [];

  /** @param {number} seed */
  constructor(seed) {
    const random = (this.random = seeded(seed));
    this.ships = Array.from({ length: SEATS },
      () => new Ship(random() * WIDTH, random() * HEIGHT, random() * TAU));
  }

  /** Plays offline for a random time, so that matches are not all on their first rock field. */
  headStart() {
    const players = this.ships.map(() => new Player(this.random));
    const ticks = this.random() * MAX_HEAD_START_SECONDS * TICK_RATE;
    while (this.tick <= ticks) {
      players.forEach((player, seat) => {
        while (player.due <= this.tick * DT) this.ships[seat].buttons = player.change();
      });
      this.step();
    }
    for (const ship of this.ships) ship.buttons = 0;
  }

  step() {
    this.tick++;
    for (const ship of this.ships) this.#steer(ship);

    let kept = 0;
    for (const bullet of this.bullets) {
      if (this.#collide(bullet) || this.tick - bullet.born >= BULLET_TICKS) this.onBulletGone(bullet);
      else this.bullets[kept++] = bullet;
    }
    this.bullets.length = kept;

    for (const ship of this.ships) advance(ship);
    for (const rock of this.rocks) advance(rock);
    for (const bullet of this.bullets) advance(bullet);

    // Spawning comes last, so that a body's origin is where it is at the end of its first tick.
    for (const ship of this.ships) this.#shoot(ship);
    for (let rock = this.#broken.pop(); rock; rock = this.#broken.pop()) {
      const { size, x, y } = rock;
      for (let i = 0; size > 0 && i < FRAGMENTS; i++) this.#addRock(size - 1, x, y);
    }
    if (this.rocks.length === 0) {
      for (let i = 0; i < LARGE_ROCKS; i++) this.#addRock(2, this.random() * WIDTH, this.random() * HEIGHT);
    }
  }

  /** @param {Ship} ship */
  #steer(ship) {
    if (ship.buttons & LEFT) ship.angle = wrap(ship.angle - TURN_RATE * DT, TAU);
    if (ship.buttons & RIGHT) ship.angle = wrap(ship.angle + TURN_RATE * DT, TAU);
    if (ship.buttons & THRUST) {
      ship.vx += Math.cos(ship.angle) * ACCELERATION * DT;
      ship.vy += Math.sin(ship.angle) * ACCELERATION * DT;
    }
    ship.vx *= 1 - DRAG * DT;
    ship.vy *= 1 - DRAG * DT;
  }

  /**
   * Applies the bullet's earliest hit in this tick, and returns whether there was one.
   * @param {Drifter} bullet
   */
  #collide(bullet) {
    let earliest = Infinity, hit = null;
    for (const rock of this.rocks) {
      const when = sweep(bullet, rock);
      if (when < earliest) { earliest = when; hit = rock; }
    }
    for (const ship of this.ships) {
      const when = ship === bullet.owner ? Infinity : sweep(bullet, ship);
      if (when < earliest) { earliest = when; hit = ship; }
    }
    if (hit instanceof Ship) {
      hit.vx += bullet.vx * BULLET_PUSH;
      hit.vy += bullet.vy * BULLET_PUSH;
    } else if (hit) {
      if (bullet.owner) bullet.owner.score++;
      this.rocks.splice(this.rocks.indexOf(hit), 1);
      this.#broken.push(hit);
      this.onRockGone(hit);
    }
    return hit !== null;
  }

  /** @param {Ship} ship */
  #shoot(ship) {
    if (!(ship.buttons & FIRE) || this.tick < ship.reloadedAt) return;
    ship.reloadedAt = this.tick + RELOAD_TICKS;
    const cos = Math.cos(ship.angle), sin = Math.sin(ship.angle);
    const bullet = new Drifter(this.#nextId++, this.tick,
      ship.x + cos * SHIP_RADIUS, ship.y + sin * SHIP_RADIUS,
      ship.vx + cos * BULLET_SPEED, ship.vy + sin * BULLET_SPEED);
    bullet.owner = ship;
    this.bullets.push(bullet);
  }

  /**
   * @param {number} size
   * @param {number} x
   * @param {number} y
   */
  #addRock(size, x, y) {
    const heading = this.random() * TAU, speed = ROCK_SPEED[size];
    const rock = new Drifter(this.#nextId++, this.tick, x, y,
      Math.cos(heading) * speed, Math.sin(heading) * speed);
    rock.size = size;
    rock.radius = ROCK_RADIUS[size];
    this.rocks.push(rock);
  }
}
