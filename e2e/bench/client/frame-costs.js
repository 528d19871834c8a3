// Records what each of a page's frames costs.

/** @import { WebClient } from "../../support/browser.js" */
/** @typedef {{ ms: number, draws: number, bytes: number, status: string }} FrameCost `bytes` is what went to the graphics card. */

/** Runs in the page. All of the wasm's work happens in a frame's callback: the room, the rules and the drawing. */
function recordCosts() {
  /** @type {FrameCost[]} */
  const costs = [];
  Object.assign(window, { costs });
  let [draws, bytes] = [0, 0];

  const webGl = /** @type {any} */ (WebGLRenderingContext.prototype);
  /** @type {(owner: any, names: string[], count: (args: any[]) => void) => void} */
  const watch = (owner, names, count) => {
    for (const name of names) {
      const method = owner[name];
      owner[name] = function (/** @type {unknown[]} */ ...args) {
        count(args);
        return method.apply(this, args);
      };
    }
  };
  watch(webGl, ["bufferData", "bufferSubData", "texImage2D", "texSubImage2D"], (args) => (bytes += args.find(ArrayBuffer.isView)?.byteLength ?? 0));
  watch(webGl, ["drawArrays", "drawElements"], () => draws++);
  const { getExtension } = webGl;
  webGl.getExtension = function (/** @type {string} */ name) {
    const extension = getExtension.call(this, name);
    if (name === "ANGLE_instanced_arrays") watch(extension, ["drawArraysInstancedANGLE", "drawElementsInstancedANGLE"], () => draws++);
    return extension;
  };

  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      const start = performance.now();
      [draws, bytes] = [0, 0];
      callback(time);
      // The page acts on the game's commands in microtasks, which belong to the frame too.
      queueMicrotask(() => {
        const ms = performance.now() - start;
        if (draws > 0) costs.push({ ms, draws, bytes, status: document.getElementById("status")?.textContent ?? "" });
      });
    });
}

/**
 * Call this before the page is opened.
 * @param {WebClient} client
 */
export function recordFrames({ page }) {
  return page.addInitScript(recordCosts);
}

/**
 * Takes the frames since the last call.
 * @param {WebClient} client
 */
export function takeFrames({ page }) {
  return page.evaluate(() => /** @type {FrameCost[]} */ (Reflect.get(window, "costs")).splice(0));
}
