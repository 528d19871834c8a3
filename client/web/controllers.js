// The keyboard's layout, and gamepads.

/** gl.js gives these keys the wrong numbers, so these are the numbers that miniquad expects. */
const MISNUMBERED = new Map([["Quote", 39], ["Slash", 47], ["Backquote", 0]]);
const BUTTONS = 16;
/** Asking for the gamepads is slow, so while there are none it is done only this often, or when one connects. */
const LOOK_FOR_PADS_MS = 1000;

let nextLookAt = 0;
addEventListener("gamepadconnected", () => (nextLookAt = 0));

/** @param {(characters: Record<string, string>) => void} report Gets what each key types, whenever more is learnt. */
export function listenToKeys(report) {
  const numberOf = globalThis.into_sapp_keycode;
  globalThis.into_sapp_keycode = (code) => MISNUMBERED.get(code) ?? numberOf(code);

  /** @type {Record<string, string>} */
  const characters = {};
  /** @param {Iterable<[code: string, character: string]>} keys */
  function learn(keys) {
    const changed = [...keys].filter(([code, key]) => [...key].length === 1 && characters[code] !== key);
    if (changed.length > 0) report(Object.assign(characters, Object.fromEntries(changed)));
  }
  // Only Chromium tells the whole layout, and only on a secure origin. Elsewhere it is learnt from key presses.
  navigator.keyboard?.getLayoutMap().then(learn, () => {});
  addEventListener("keydown", ({ code, key, shiftKey, altKey, ctrlKey }) => {
    if (key && !shiftKey && !altKey && !ctrlKey) learn([[code, key.toLowerCase()]]);
  });
}

/** Returns, for each gamepad, its index, a bit for each button that is down, and its two sticks. */
export function readPads() {
  if (performance.now() < nextLookAt) return [];
  const pads = connected();
  if (pads.length === 0) nextLookAt = performance.now() + LOOK_FOR_PADS_MS;
  return pads.map(({ index, buttons, axes }) => {
    const bits = buttons.slice(0, BUTTONS).reduce((sum, { pressed }, bit) => sum | (Number(pressed) << bit), 0);
    return [index, bits, axes[0] || 0, axes[1] || 0, axes[2] || 0, axes[3] || 0];
  });
}

function connected() {
  try {
    return [...navigator.getGamepads()].filter((pad) => pad !== null).filter((pad) => pad.connected);
  } catch {
    // Some browsers refuse to list gamepads on an insecure origin.
    return [];
  }
}
