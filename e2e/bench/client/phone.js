// The device that the client is measured on.

import { PHONE, WebClient } from "../../support/browser.js";

const SLOWDOWN = 4;

/** Frames come about as often as on a phone. They are not drawn, since drawing in software would take the CPU from what is timed. */
const UNDRAWN_FRAMES = { pauseMs: 10, drawEveryMs: 60_000 };

/**
 * Opens a page on a phone's screen, with a CPU that is slowed four times.
 * @param {import("../../support/scope.js").Scope} scope
 * @param {import("playwright-core").Browser} browser
 * @param {Parameters<typeof WebClient.create>[2]} [differences]
 */
export async function openSlowPhone(scope, browser, differences) {
  const device = { ...PHONE, viewport: { width: 390, height: 750 }, deviceScaleFactor: 3, ...differences };
  const client = await WebClient.create(scope, browser, device, UNDRAWN_FRAMES);
  const devTools = await client.page.context().newCDPSession(client.page);
  await devTools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  return client;
}
