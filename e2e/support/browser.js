// A person at a real Chromium page, who reads its status and uses real keys, clicks and taps.

import assert from "node:assert/strict";

import { chromium } from "playwright-core";

import { governFrames } from "./frames.js";
import { TICKS_PER_SECOND } from "./guest.js";
import { setting } from "./programs.js";
import { until } from "./until.js";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
/** @import { Guest } from "./guest.js" */
/** @import { Scope } from "./scope.js" */

/** Like an address on home Wi-Fi, and unlike localhost, this is not a secure origin. */
export const HOST = "arcade.test";

// Small, because every pixel is drawn in software.
export const LAPTOP = { viewport: { width: 800, height: 450 } };
export const BLURRY_LAPTOP = { ...LAPTOP, deviceScaleFactor: 0.5 };
export const PHONE = {
  viewport: { width: 360, height: 640 },
  deviceScaleFactor: 0.75,
  hasTouch: true,
  isMobile: true,
};

/**
 * @param {{ port: number }} server
 * @param {string} [room]
 */
export function link({ port }, room) {
  return `http://${HOST}:${port}/${room ? `?room=${room}` : ""}`;
}

/** @param {Scope} scope */
export async function launchBrowser(scope) {
  const browser = await chromium.launch({
    executablePath: setting("SEEDCADE_CHROMIUM"),
    args: [
      "--disable-gpu",
      "--no-proxy-server",
      `--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND`,
    ],
  });
  scope.defer(() => browser.close());
  return browser;
}

export class Visitor {
  /** @type {string[]} */
  #errors = [];
  /** @type {Set<number>} */
  #expectedRefusals = new Set();
  #hasTouch;
  #expectsOutage = false;

  /**
   * Someone new, with storage of their own. Any error on their page fails the test.
   * @param {Scope} scope
   * @param {Browser} browser
   * @param {BrowserContextOptions} device
   * @param {number} [pauseMs] Between frames.
   */
  static async arrive(scope, browser, device, pauseMs = 40) {
    const context = await browser.newContext(device);
    context.setDefaultTimeout(60_000);
    await context.addInitScript(governFrames, pauseMs);
    const visitor = new Visitor(await context.newPage(), device.hasTouch ?? false);
    scope.defer(() => visitor.#checkErrors());
    return visitor;
  }

  /**
   * @param {Page} page
   * @param {boolean} hasTouch
   */
  constructor(page, hasTouch) {
    this.page = page;
    this.#hasTouch = hasTouch;
    page.on("pageerror", (error) => this.#errors.push(String(error.stack)));
    page.on("crash", () => this.#errors.push("The page crashed."));
    page.on("console", (message) => {
      const [text, { url }] = [message.text(), message.location()];
      const status = Number(/^Failed to load resource: .* status of (\d+)/.exec(text)?.[1]);
      const isExpected = this.#expectedRefusals.has(status) && url.includes("/api/");
      // Chromium fetches the tab's icon again whenever the page's address changes.
      const isIcon = url.endsWith("/icon.svg") && text.endsWith("ERR_CONNECTION_REFUSED");
      const isOutage = this.#expectsOutage && (text.startsWith("WebSocket connection to") || isIcon);
      if (message.type() === "error" && !isExpected && !isOutage) this.#errors.push(`${text} (${url})`);
    });
  }

  /**
   * From now on the API may answer with this status, which Chromium logs as an error.
   * @param {number} status
   */
  expectRefusals(status) {
    this.#expectedRefusals.add(status);
  }

  /** From now on the server may be down, which Chromium logs as an error at each try to connect. */
  expectOutage() {
    this.#expectsOutage = true;
  }

  #checkErrors() {
    assert.deepEqual(this.#errors, [], "The page had errors");
  }

  /** @param {string} url */
  async open(url) {
    await this.page.goto(url);
    assert.equal(await this.page.evaluate(() => isSecureContext), false);
  }

  status() {
    this.#checkErrors();
    return this.page.evaluate(() => {
      const status = document.getElementById("status");
      const { tick, desyncs } = status?.dataset ?? {};
      return { text: status?.textContent ?? "", tick: Number(tick), desyncs: Number(desyncs) };
    });
  }

  /**
   * Waits for the status to match.
   * @param {RegExp} pattern
   */
  sees(pattern) {
    let text = "";
    return until(
      () => `${pattern}. The page says: ${text}`,
      async () => pattern.exec((text = (await this.status()).text)),
    );
  }

  /**
   * Clicks or taps the canvas where the button's invisible twin lies.
   * @param {string | RegExp} name
   */
  async press(name) {
    const twin = this.page.getByRole("button", { name, exact: true, disabled: false }).first();
    await this.#hit(await until(`the button ${name}`, () => twin.boundingBox()));
  }

  /**
   * Presses the first button that matches, if one is there right now.
   * @param {string} name
   */
  async pressIfThere(name) {
    const twins = this.page.getByRole("button", { name, exact: true, disabled: false });
    const [box] = await twins.evaluateAll((all) => all.map((twin) => twin.getBoundingClientRect().toJSON()));
    if (box) await this.#hit(box);
    await this.nextFrame();
  }

  /** @param {{ x: number, y: number, width: number, height: number }} box */
  async #hit({ x, y, width, height }) {
    const centre = /** @type {const} */ ([x + width / 2, y + height / 2]);
    await (this.#hasTouch ? this.page.touchscreen.tap(...centre) : this.page.mouse.click(...centre));
  }

  /** The names of the buttons that can be pressed now. */
  buttons() {
    return this.page.locator("#buttons button:enabled").allTextContents();
  }

  /**
   * Presses a button, and waits until the status shows that it has done something.
   * @param {string} name
   */
  async play(name) {
    const before = (await this.status()).text;
    await this.press(name);
    await until(`${name} to change: ${before}`, async () => (await this.status()).text !== before);
  }

  /**
   * Replaces what is in the text field, a real element that raises a phone's keyboard when it is tapped.
   * @param {string} text
   */
  async enter(text) {
    if (this.#hasTouch) await this.page.getByRole("textbox").tap();
    await this.page.locator("#field:focus").waitFor();
    await this.page.keyboard.press("ControlOrMeta+A");
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
  }

  /** @param {string[]} keys Each is pressed in a frame of its own. */
  async type(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.nextFrame();
    }
  }

  nextFrame() {
    return this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** @param {"hide" | "show"} change */
  tab(change) {
    return this.page.evaluate((type) => dispatchEvent(new Event(type)), change);
  }

  /**
   * Waits until the page has confirmed this tick.
   * @param {number} tick
   */
  reaches(tick) {
    return until(`the page to reach tick ${tick}`, async () => (await this.status()).tick >= tick);
  }

  /**
   * Follows the match past two of the server's hashes, which come once a second.
   * @param {Guest} spectator
   */
  async staysInSync(spectator) {
    await this.reaches(spectator.tick + 2 * TICKS_PER_SECOND);
    assert.equal((await this.status()).desyncs, 0);
  }
}
