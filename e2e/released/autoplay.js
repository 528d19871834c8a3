// Plays any game through a JsonClient. It plays badly, but with real inputs and moves.

import { seeded } from "../support/delay-proxy.js";

/** @import { JsonClient, View } from "../support/json-client.js" */
/** @typedef {(view: View, seat: number, random: () => number) => unknown} Strategy */

/** What to hold, in each game that runs in real time. @type {Record<string, Strategy>} */
const INPUTS = {
  "five-point-five": spinAndFire,
  "sector-7g": huntEnemies,
  hoshi: huntEnemies,
  "squid-run": ({ tick }, seat) => ({ rise: (tick + 20 * seat) % 70 < 25 }),
  "flappy-duck": flapThroughGaps,
};

/** How to move in the turn-based games where a random legal move would score nothing. @type {Record<string, Strategy>} */
const MOVES = { whirligig: fireAnywhere, stance: planAndCommit, dungeon: walkToGoal };

const FLIGHT_SPACE_PX = 4000;
const DUNGEON_STEPS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };

export class Autoplayer {
  /** How many moves it has made, in a game of turns. */
  moves = 0;
  /** @type {View | undefined} */
  #answered;
  #random;

  /**
   * @param {JsonClient} client
   * @param {string} game
   */
  constructor(client, game) {
    this.client = client;
    this.game = game;
    this.#random = seeded(1000 * (1 + this.#seat));
  }

  get #seat() {
    return this.client.latest.lobby?.seat ?? 0;
  }

  /** Whether the server has taken a move from it, in a game of turns. */
  get hasMoved() {
    return this.moves > 1 || (this.moves === 1 && this.client.latest.view?.turn !== this.#answered?.turn);
  }

  /** Answers the newest view, if it needs an answer. Call this repeatedly, such as from `until`. */
  act() {
    const { view, result, error } = this.client.latest;
    if (error) throw new Error(`While playing ${this.game}: ${JSON.stringify(error)}`);
    if (!view || view === this.#answered || result) return;
    if (this.game in INPUTS) {
      this.client.send({ input: INPUTS[this.game](view, this.#seat, this.#random) });
      this.#answered = view;
    } else if (view.legal?.length && view.turn !== this.#answered?.turn) {
      const move = (MOVES[this.game] ?? anyLegalMove)(view, this.#seat, this.#random);
      this.client.send({ move: { turn: view.turn, move } });
      this.#answered = view;
      this.moves++;
    }
  }
}

/** @type {Strategy} */
function spinAndFire({ tick }, seat) {
  const beat = (tick + 25 * seat) % 120;
  return { left: beat < 40, right: beat > 105, thrust: beat > 50 && beat < 80, fire: beat > 10 };
}

/** @type {Strategy} */
function huntEnemies({ state: { ships, enemies = [] } }, seat) {
  const { pos, heading } = ships[seat];
  const gaps = enemies.map((enemy) => enemy.pos.map((along, axis) => wrap(along - pos[axis], FLIGHT_SPACE_PX)));
  const [[x, y] = [1, 0]] = gaps.sort((one, other) => Math.hypot(...one) - Math.hypot(...other));
  const turn = wrap((Math.atan2(y, x) * 180) / Math.PI - heading, 360);
  const isFar = Math.hypot(x, y) > 500;
  return { left: turn < -10, right: turn > 10, thrust: isFar, fire: !isFar };
}

/**
 * Gives the shortest form of a distance, in a space that wraps at this length.
 * @param {number} gap
 * @param {number} length
 */
function wrap(gap, length) {
  return gap - length * Math.round(gap / length);
}

/** @type {Strategy} */
function flapThroughGaps({ state: { things = [], runners = [] } }, seat) {
  const lowerPost = things.find(({ pos, size }) => pos[1] > 0 && pos[0] + size[0] > -30);
  const { body, is_holding } = runners[seat];
  return { rise: !is_holding && body.y > (lowerPost?.pos[1] ?? 400) - 80 };
}

/** @type {Strategy} */
function anyLegalMove({ legal = [] }, _seat, random) {
  return legal[Math.floor(random() * legal.length)];
}

/** @type {Strategy} */
function fireAnywhere({ legal }, _seat, random) {
  if (legal?.includes("done")) return "done";
  return { fire: { angle: Math.floor(random() * 3600), power: 100 + Math.floor(random() * 300) } };
}

/** @type {Strategy} */
function planAndCommit({ legal = [] }, _seat, random) {
  const additions = legal.filter((move) => ["pick", "place"].some((kind) => kind in Object(move)));
  return additions[Math.floor(random() * additions.length)] ?? "commit";
}

/** Takes the shortest way, through any enemy that stands on it. @type {Strategy} */
function walkToGoal({ state: { map = [], you = [] }, legal = [] }) {
  /** A map is iterated in the order of insertion, so it is also the queue. @type {Map<string, string | undefined>} */
  const firstStepTo = new Map([[String(you), undefined]]);
  for (const [cell, firstStep] of firstStepTo) {
    const [column, row] = cell.split(",").map(Number);
    if (map[row][column] === "#") return firstStep;
    for (const [step, [right, down]] of Object.entries(DUNGEON_STEPS)) {
      const next = String([column + right, row + down]);
      const isOpen = (map[row + down]?.[column + right] ?? "+") !== "+";
      if (isOpen && !firstStepTo.has(next)) firstStepTo.set(next, firstStep ?? step);
    }
  }
  return legal[0];
}
