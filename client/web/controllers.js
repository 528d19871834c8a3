// The keyboard's layout, and gamepads.

/** gl.js gives these keys numbers that miniquad takes for others, or for none. */
const MISNUMBERED = new Map([["Quote", 39], ["Slash", 47], ["Backquote", 0]]);
const BUTTONS = 16;

/** @param {(characters: Record<string, string>) => void} report Hears what each key types, as that is learnt. */
export function listenToKeys(report) {
  const numberOf = globalThis.into_sapp_keycode;
  globalThis.into_sapp_keycode = (code) => MISNUMBERED.get(code) ?? numberOf(code);

  /** @type {Record<string, string>} */
  const characters = {};
  /** @param {Iterable<[code: string, character: string]>} keys */
  function learn(keys) {
    const news = [...keys].filter(([code, key]) => [...key].length === 1 && characters[code] !== key);
    if (news.length > 0) report(Object.assign(characters, Object.fromEntries(news)));
  }
  // Only Chromium can be asked, and only on a secure origin.
  navigator.keyboard?.getLayoutMap().then(learn, () => {});
  addEventListener("keydown", ({ code, key, shiftKey, altKey, ctrlKey }) => {
    if (key && !shiftKey && !altKey && !ctrlKey) learn([[code, key.toLowerCase()]]);
  });
}

/** For each gamepad: its index, a bit for each button that is down, and its left stick. */
export function readPads() {
  return connected().map(({ index, buttons, axes }) => {
    const bits = buttons.slice(0, BUTTONS).reduce((sum, { pressed }, bit) => sum | (Number(pressed) << bit), 0);
    return [index, bits, axes[0] || 0, axes[1] || 0];
  });
}

function connected() {
  try {
    return [...navigator.getGamepads()].filter((pad) => pad !== null).filter((pad) => pad.connected);
  } catch {
    // Some browsers keep gamepads from insecure origins.
    return [];
  }
}
