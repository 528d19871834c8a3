// Control over a page's animation frames. Headless Chromium never hides a tab by itself.

/**
 * Runs in the page before its own scripts. A "hide" or "show" event on the window does what a browser
 * does when the tab is hidden or shown.
 * @param {number} pauseMs Rest between frames, which spares the CPU under software rendering.
 */
export function governFrames(pauseMs) {
  const request = requestAnimationFrame.bind(window);
  /** @type {FrameRequestCallback[]} */
  let waiting = [];
  let hidden = false;
  let isDue = false;

  function schedule() {
    if (isDue) return;
    isDue = true;
    if (pauseMs > 0) setTimeout(request, pauseMs, frame);
    else request(frame);
  }

  /** @param {number} time */
  function frame(time) {
    isDue = false;
    if (hidden) return;
    const callbacks = waiting;
    waiting = [];
    for (const callback of callbacks) callback(time);
  }

  let lastId = 0;
  /** @type {Set<number>} */
  const live = new Set();
  window.requestAnimationFrame = (callback) => {
    const id = ++lastId;
    live.add(id);
    waiting.push((time) => live.delete(id) && callback(time));
    schedule();
    return id;
  };
  window.cancelAnimationFrame = (id) => void live.delete(id);

  Object.defineProperties(document, {
    hidden: { get: () => hidden },
    visibilityState: { get: () => (hidden ? "hidden" : "visible") },
  });
  for (const type of ["hide", "show"]) {
    addEventListener(type, () => {
      hidden = type === "hide";
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
      schedule();
    });
  }
}
