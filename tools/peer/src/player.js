// Seeded randomness and the scripted player.

export const [LEFT, RIGHT, THRUST, FIRE] = [1, 2, 4, 8];
const CHANGES_PER_SECOND = 6;

/** The 12 sets of buttons that do not hold left and right together. Half of them fire. */
const STATES = [...Array(16).keys()].filter((buttons) => !(buttons & LEFT && buttons & RIGHT));

/**
 * Returns a generator of numbers from 0 up to 1. It passes a counter through an integer hash.
 * @param {number} seed
 */
export function seeded(seed) {
  /** @param {number} n */
  const hash = (n) => {
    n = Math.imul(n ^ (n >>> 16), 0x85ebca6b);
    n = Math.imul(n ^ (n >>> 13), 0xc2b2ae35);
    return (n ^ (n >>> 16)) >>> 0;
  };
  let counter = hash(seed) | 0;
  return () => hash((counter = (counter + 0x9e3779b9) | 0)) / 2 ** 32;
}

/** Changes its buttons at random times. The gaps between changes are exponentially distributed. */
export class Player {
  buttons = 0;
  /** When the next change is due, in seconds since the player started. */
  due = 0;

  /** @param {() => number} random */
  constructor(random) {
    this.random = random;
    this.#schedule();
  }

  change() {
    const jump = 1 + Math.floor(this.random() * (STATES.length - 1));
    this.buttons = STATES[(STATES.indexOf(this.buttons) + jump) % STATES.length];
    this.#schedule();
    return this.buttons;
  }

  #schedule() {
    this.due -= Math.log(1 - this.random()) / CHANGES_PER_SECOND;
  }
}
