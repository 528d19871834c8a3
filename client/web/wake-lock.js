// Keeps the screen on while the player waits or watches. Browsers allow that only on https and on localhost.

let isWanted = false;
/** @type {WakeLockSentinel | undefined} */
let lock;
/** Requests are asynchronous, so each change waits for the one before. */
let lastChange = Promise.resolve();

/** @param {boolean} wanted */
export function setWanted(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  update();
}

function update() {
  // A browser may refuse, as when its battery is low.
  lastChange = lastChange.then(takeOrRelease).catch(() => {});
}

async function takeOrRelease() {
  const isHeld = lock?.released === false;
  if (isHeld && !isWanted) await lock?.release();
  if (!isHeld && isWanted && !document.hidden) lock = await navigator.wakeLock?.request("screen");
}

// A browser releases the lock when the tab is hidden, and Safari may grant it only soon after a tap.
document.addEventListener("visibilitychange", update);
addEventListener("pointerup", update);
