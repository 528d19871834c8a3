// Spares a screen that is at rest most of its frames. It still gets one at once whenever something happens.

import { readPads } from "./controllers.js";

/** These frames keep the game's timers going. */
const RESTING_FRAME_MS = 250;
const EVENTS = ["pointerdown", "pointermove", "keydown", "wheel", "resize", "focus", "blur"];

let isResting = false;
let timer = 0;
let padWatch = 0;

export function listen() {
  for (const type of EVENTS) addEventListener(type, askForFrame, { capture: true, passive: true });
  addEventListener("gamepadconnected", () => watchPads());
}

/** @param {boolean} rests */
export function setResting(rests) {
  // With this set, gl.js no longer asks for each frame at the end of the last.
  globalThis.blocking_event_loop = isResting = rests;
  clearInterval(timer);
  if (rests) timer = setInterval(askForFrame, RESTING_FRAME_MS);
  watchPads();
  scheduleFrame();
}

export function askForFrame() {
  if (isResting) scheduleFrame();
}

function scheduleFrame() {
  /** @type {() => void} */ (globalThis.importObject.env.sapp_schedule_update)();
}

/**
 * A gamepad fires no events, so a press between two frames would be lost.
 * @param {string} [before] What the gamepads held at the last look.
 */
function watchPads(before) {
  cancelAnimationFrame(padWatch);
  // The sticks are rounded, because one at rest still trembles.
  const held = isResting ? readPads().flat().map(Math.round).join() : "";
  if (held && held !== before) globalThis.wasm_exports.frame();
  if (held) padWatch = requestAnimationFrame(() => watchPads(held));
}
