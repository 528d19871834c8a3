import assert from "node:assert/strict";
import { after, test } from "node:test";

import { FAST_FRAMES, WebClient, launchBrowser, link } from "./support/browser.js";
import { FIRE, JsonClient } from "./support/json-client.js";
import { scoped } from "./support/scope.js";
import { startServer } from "./support/server.js";
import { until } from "./support/until.js";

/** This is the smallest screen on which the game does not shrink its layout. A larger one would cost more to draw. */
const [SHORT, LONG] = [352, 720];
const NOTCH = 48;

/**
 * Turns the phone, and waits until every button is clear of its notch.
 * @param {WebClient} phone
 * @param {import("playwright-core").CDPSession} device
 * @param {boolean} isUpright
 */
async function turn(phone, device, isUpright) {
  const [width, height] = isUpright ? [SHORT, LONG] : [LONG, SHORT];
  const [top, left] = isUpright ? [NOTCH, 0] : [0, NOTCH];
  await device.send("Emulation.setSafeAreaInsetsOverride", { insets: { top, left, right: 0, bottom: 0 } });
  await phone.page.setViewportSize({ width, height });
  await until("the buttons to be on the screen and clear of the notch", async () => {
    const boxes = await phone.page.getByRole("button").evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    return boxes.length > 0 && boxes.every((box) => box.top >= top && box.left >= left && box.right <= width && box.bottom <= height);
  });
}

/**
 * Makes the gesture that zooms a page. Chromium's own `Input.synthesizePinchGesture` zooms nothing here, even on a page
 * that allows it.
 * @param {WebClient} phone
 * @param {import("playwright-core").CDPSession} device
 */
async function spreadFingers(phone, device) {
  for (const [step, reach] of [20, 50, 80, 110, 140].entries()) {
    const touchPoints = [{ id: 0, x: 170, y: 400 - reach }, { id: 1, x: 170, y: 400 + reach }];
    await device.send("Input.dispatchTouchEvent", { type: step === 0 ? "touchStart" : "touchMove", touchPoints });
  }
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await phone.nextFrame();
}

const browser = await launchBrowser({ defer: after });

for (const deviceScaleFactor of [1, 2, 3]) {
  test(`at pixel ratio ${deviceScaleFactor}, thumbs aim true before and after the phone is turned`, { timeout: 240_000 }, () =>
    scoped(async (scope) => {
      const server = await startServer(scope);
      const room = await server.makeRoom({ seats: 2, seed: "1" });
      const viewport = { width: LONG, height: SHORT };
      const phone = await WebClient.create(scope, browser, { viewport, deviceScaleFactor, hasTouch: true, isMobile: true }, FAST_FRAMES);
      const device = await phone.page.context().newCDPSession(phone.page);
      await phone.open(link(server, room));
      await phone.sees(/^Lobby\./);
      await turn(phone, device, false);
      const rival = await JsonClient.enter(scope, server, "join", room);
      rival.send("ready");
      await phone.press("Ready");
      await phone.sees(/^Match\..* Round 1/);

      // The thumb always drags down the screen. The arena turns with the phone, so the ship's heading differs.
      for (const [isUpright, degrees] of /** @type {const} */ ([[false, 90], [true, 0]])) {
        await turn(phone, device, isUpright);
        const [stick, trigger] = [{ id: 0, x: 110, y: 200 }, { id: 1, x: (isUpright ? SHORT : LONG) - 60, y: 250 }];
        await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [stick, trigger] });
        await rival.seesHeld(0, FIRE);
        // This drag is half the stick's reach, so it only aims. If the pixel ratio were mishandled, it would also thrust.
        await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ ...stick, y: 226 }, trigger] });
        await rival.seesFacing(0, degrees);
        await rival.seesHeld(0, FIRE);
        await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
        await rival.seesHeld(0, 0);
      }
      await spreadFingers(phone, device);
      const page = await phone.page.evaluate(() => [scrollX, scrollY, visualViewport?.scale, document.querySelector("canvas")?.width]);
      assert.deepEqual(page, [0, 0, 1, SHORT * deviceScaleFactor]);
      assert.equal((await phone.status()).desyncs, 0);
    }),
  );
}
