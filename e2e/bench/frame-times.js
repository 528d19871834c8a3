// Times the client's frames in Chromium.

import { LOW_RES_LAPTOP, REAL_FRAMES, WebClient } from "../support/browser.js";

const FRAME_MS = 1000 / 60;

/**
 * Runs in the page. All of the wasm's work happens in a frame's callback: the room, the rules and the drawing.
 * @param {string} words Only frames whose status has these words are kept.
 */
function timeFrames(words) {
  const request = requestAnimationFrame;
  /** @type {number[]} */
  const times = [];
  Object.assign(window, { times });
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      const start = performance.now();
      callback(time);
      if (document.getElementById("status")?.textContent?.includes(words)) times.push(performance.now() - start);
    });
}

/**
 * Makes a page whose frames are timed while its status has these words.
 * @param {Parameters<typeof WebClient.create>[0]} scope
 * @param {Parameters<typeof WebClient.create>[1]} browser
 * @param {string} words
 */
export async function timedClient(scope, browser, words) {
  // The screen is small and the frames are spaced out, so that drawing in software takes little CPU from what is timed.
  const client = await WebClient.create(scope, browser, LOW_RES_LAPTOP, { ...REAL_FRAMES, pauseMs: 8 });
  await client.page.addInitScript(timeFrames, words);
  return client;
}

/**
 * Takes the frames that were timed since the last call. `share` gives a percentile, in percent of a 60 Hz frame.
 * @param {WebClient} client
 */
export async function takeFrames({ page }) {
  const times = (await page.evaluate(() => /** @type {number[]} */ (Reflect.get(window, "times")).splice(0))).sort((a, b) => a - b);
  /** @param {number} percent */
  const share = (percent) => (100 * (times[Math.ceil((times.length * percent) / 100) - 1] ?? NaN)) / FRAME_MS;
  return { count: times.length, share };
}
