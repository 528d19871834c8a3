// Fake gamepads, which replace the browser's Gamepad API.

import { until } from "./until.js";

/** @import { WebClient } from "./browser.js" */
/** @typedef {{ index: number, down: number[], axes: number[] }} PadState */

/** Each button's index in the API's standard mapping. */
const BUTTONS = { A: 0, B: 1, X: 2, LT: 6, RT: 7, Start: 9, Up: 12, Down: 13, Left: 14, Right: 15 };

/**
 * Runs in the page. It sets the state of one pad, or unplugs the pad if `down` is missing.
 * @param {{ index: number, down?: number[], axes?: number[] }} state
 */
function setPad({ index, down, axes }) {
  const pads = [...navigator.getGamepads()];
  const buttons = Array.from({ length: 17 }, (_, button) => ({ pressed: down?.includes(button) }));
  const isNew = !pads[index];
  pads[index] = down ? /** @type {any} */ ({ index, connected: true, mapping: "standard", buttons, axes }) : null;
  navigator.getGamepads = () => pads;
  if (isNew) dispatchEvent(new Event("gamepadconnected"));
}

export class Pad {
  #player;
  /** @type {PadState} */
  #state;

  /**
   * @param {WebClient} player
   * @param {number} index
   */
  static async plugIn(player, index) {
    const pad = new Pad(player, index);
    await pad.hold();
    return pad;
  }

  /**
   * @param {WebClient} player
   * @param {number} index
   */
  constructor(player, index) {
    this.#player = player;
    this.#state = { index, down: [], axes: [0, 0, 0, 0] };
  }

  /** @param {(keyof typeof BUTTONS)[]} buttons All other buttons are released. */
  hold(...buttons) {
    return this.#set({ ...this.#state, down: buttons.map((name) => BUTTONS[name]) });
  }

  /** @param {(keyof typeof BUTTONS)[]} buttons They are tapped one after another. */
  async tap(...buttons) {
    for (const button of buttons) {
      if (button === "A") await this.#player.settle();
      await this.hold(button);
      await this.hold();
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  lean(x, y) {
    return this.#set({ ...this.#state, axes: [x, y, 0, 0] });
  }

  /**
   * Leans the right stick, and centres the left.
   * @param {number} x
   * @param {number} y
   */
  aim(x, y) {
    return this.#set({ ...this.#state, axes: [0, 0, x, y] });
  }

  async unplug() {
    await this.#player.page.evaluate(setPad, { index: this.#state.index });
  }

  /**
   * Moves the focus to a button with the D-pad, as someone looking at the screen would, and presses A.
   * @param {string | RegExp} name
   */
  async choose(name) {
    const { page } = this.#player;
    const target = page.getByRole("button", { name, exact: true });
    let steps = 0;
    await until(`the focus to reach ${name}`, async () => {
      const [from, to] = await Promise.all([page.locator("[aria-current]:not([hidden])").boundingBox(), target.boundingBox()]);
      if (!from || !to) return false;
      const across = to.x + to.width <= from.x ? "Left" : to.x >= from.x + from.width ? "Right" : null;
      const along = to.y + to.height <= from.y ? "Up" : to.y >= from.y + from.height ? "Down" : null;
      // Alternating between the two axes gets the focus round any button in the way.
      const way = steps++ % 2 ? (across ?? along) : (along ?? across);
      if (way) await this.tap(way);
      return !way;
    });
    await this.tap("A");
  }

  /** @param {PadState} state */
  async #set(state) {
    this.#state = state;
    await this.#player.page.evaluate(setPad, state);
    await this.#player.nextFrame();
  }
}
