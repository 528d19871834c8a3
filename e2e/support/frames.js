// Controls a page's animation frames, to save CPU and because headless Chromium never hides a tab by itself.

/**
 * Runs in the page before its own scripts.
 *
 * The tests have no GPU, and drawing in software costs several times as much as the rest of a frame. So the game runs in
 * full in every frame, but most frames' WebGL draw calls are dropped.
 *
 * Four events on the window control it. "hide" and "show" do what a browser does when the tab is hidden or shown.
 * "draw" makes the next frame reach the screen, and "pace" carries a new pace.
 *
 * @param {{ pauseMs: number, drawEveryMs: number }} pace The wait between frames, and between frames that are drawn.
 */
export function controlFrames({ pauseMs, drawEveryMs }) {
  // Some tests replace the clock, so the real one is kept here.
  const now = performance.now.bind(performance);
  const requestRealFrame = requestAnimationFrame.bind(window);
  /** @type {Map<number, FrameRequestCallback>} */
  const callbacks = new Map();
  let lastId = 0;
  let nextDrawAt = 0;
  let [isHidden, isScheduled, isDrawing] = [false, false, false];

  function schedule() {
    if (isScheduled) return;
    isScheduled = true;
    if (pauseMs > 0) setTimeout(startFrame, pauseMs);
    else startFrame();
  }

  function startFrame() {
    // A frame that is drawn waits for the browser, so that drawing cannot pile up on a busy machine.
    if (now() >= nextDrawAt) requestRealFrame(() => runFrame("drawn"));
    else runFrame("undrawn");
  }

  /** @param {"drawn" | "undrawn"} kind */
  function runFrame(kind) {
    isScheduled = false;
    if (isHidden) return;
    isDrawing = kind === "drawn";
    const time = now();
    if (isDrawing) nextDrawAt = time + drawEveryMs;
    for (const [id, callback] of [...callbacks]) if (callbacks.delete(id)) callback(time);
  }

  window.requestAnimationFrame = (callback) => {
    callbacks.set(++lastId, callback);
    schedule();
    return lastId;
  };
  window.cancelAnimationFrame = (id) => void callbacks.delete(id);

  /**
   * @param {any} prototype
   * @param {string[]} methods
   */
  function callOnlyWhenDrawing(prototype, methods) {
    for (const name of methods) {
      const method = prototype[name];
      prototype[name] = function (/** @type {unknown[]} */ ...args) {
        if (isDrawing) method.apply(this, args);
      };
    }
  }
  const webGl = /** @type {any} */ (WebGLRenderingContext.prototype);
  callOnlyWhenDrawing(webGl, ["clear", "drawArrays", "drawElements"]);
  const { getExtension } = webGl;
  webGl.getExtension = function (/** @type {string} */ name) {
    const extension = getExtension.call(this, name);
    if (name === "ANGLE_instanced_arrays") callOnlyWhenDrawing(extension, ["drawArraysInstancedANGLE", "drawElementsInstancedANGLE"]);
    return extension;
  };
  addEventListener("pace", (event) => ({ pauseMs, drawEveryMs } = /** @type {CustomEvent} */ (event).detail));
  addEventListener("draw", () => (nextDrawAt = 0));

  Object.defineProperties(document, {
    hidden: { get: () => isHidden },
    visibilityState: { get: () => (isHidden ? "hidden" : "visible") },
  });
  for (const type of ["hide", "show"]) {
    addEventListener(type, () => {
      isHidden = type === "hide";
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
      schedule();
    });
  }
}
