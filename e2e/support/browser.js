// Plays in a real Chromium page with real keys, clicks and taps, as a person would.
//
// The game draws on a canvas, which a test cannot read. So the tests use what the page offers to screen readers: a line
// of text called the status, and an invisible HTML button over each button on the canvas.

import assert from "node:assert/strict";

import { chromium } from "playwright-core";

import { controlFrames } from "./frames.js";
import { TICKS_PER_SECOND } from "./json-client.js";
import { SEASONED_NOTES } from "./notes.js";
import { setting } from "./programs.js";
import { until } from "./until.js";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
/** @import { JsonClient } from "./json-client.js" */
/** @import { Scope } from "./scope.js" */
/** @typedef {{ text: string, tick: number, desyncs: number }} Status What the page tells a screen reader, and its progress in a match. */

/** Browsers treat localhost as a secure origin. This name is not one, just like an address on home Wi-Fi. */
export const HOST = "arcade.test";

// The screens are small, because every pixel is drawn in software.
export const LAPTOP = { viewport: { width: 800, height: 450 } };
export const LOW_RES_LAPTOP = { ...LAPTOP, deviceScaleFactor: 0.5 };
export const PHONE = {
  viewport: { width: 360, height: 640 },
  deviceScaleFactor: 0.75,
  hasTouch: true,
  isMobile: true,
};

/** How often a page runs a frame, and how often it draws one. See frames.js. */
export const SLOW_FRAMES = { pauseMs: 50, drawEveryMs: 3000 };
/** These suit a long stretch in which the test only waits. */
export const IDLE_FRAMES = { ...SLOW_FRAMES, pauseMs: 200 };
/** These suit tests whose inputs must reach the game quickly. */
export const FAST_FRAMES = { ...SLOW_FRAMES, pauseMs: 15 };
/** Benchmarks draw every frame, as a real browser does. */
export const REAL_FRAMES = { pauseMs: 0, drawEveryMs: 0 };

const DISABLED_FEATURES = [
  // Each new window would start these extra processes, which cost as much CPU as loading the game.
  "SpareRendererForSitePerProcess",
  "WebUIOmniboxAimPopup",
  "WebUIOmniboxFullPopup",
  "WebUIOmniboxPopup",
  // Playwright turns these off too, but our list replaces its own.
  "AimEnabled",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
  "SuppressFullscreenFromUnfocusedView",
  "ThirdPartyStoragePartitioning",
];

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
      `--disable-features=${DISABLED_FEATURES.join()}`,
      "--no-proxy-server",
      `--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND`,
    ],
  });
  scope.defer(() => browser.close());
  return browser;
}

/**
 * Runs in the page, and gives its status. While that is the same as `previous`, it first waits a little for a change.
 * @param {Status} [previous]
 * @returns {Promise<Status>}
 */
async function readStatus(previous) {
  const LONGEST_WAIT_MS = 250;
  const element = document.getElementById("status");
  const read = () => {
    const { tick, desyncs } = element?.dataset ?? {};
    return { text: element?.textContent ?? "", tick: Number(tick), desyncs: Number(desyncs) };
  };
  if (element && JSON.stringify(read()) === JSON.stringify(previous)) {
    /** @type {MutationObserver | undefined} */
    let observer;
    await new Promise((resolve) => {
      observer = new MutationObserver(resolve);
      observer.observe(element, { attributes: true, childList: true });
      setTimeout(resolve, LONGEST_WAIT_MS);
    });
    observer?.disconnect();
  }
  return read();
}

/**
 * Runs in the page, before the game.
 * @param {string} notes
 */
function storeNotes(notes) {
  try {
    if (!localStorage.getItem("seedcade.notes")) localStorage.setItem("seedcade.notes", notes);
  } catch {
    // A blank page has no storage, and some tests block it.
  }
}

export class WebClient {
  /** @type {string[]} */
  #errors = [];
  /** @type {Set<number>} */
  #expectedRefusals = new Set();
  #hasTouch;
  #expectsOutage = false;

  /**
   * Opens a new page with storage of its own. Any error on that page fails the test.
   * @param {Scope} scope
   * @param {Browser} browser
   * @param {BrowserContextOptions & { isNewcomer?: boolean }} device Only a newcomer is shown each game's rules first.
   * @param {typeof SLOW_FRAMES} [frames]
   */
  static async create(scope, browser, { isNewcomer, ...device }, frames = SLOW_FRAMES) {
    const context = await browser.newContext(device);
    if (!isNewcomer) await context.addInitScript(storeNotes, SEASONED_NOTES);
    scope.defer(() => context.close());
    context.setDefaultTimeout(60_000);
    await context.addInitScript(controlFrames, frames);
    const player = new WebClient(await context.newPage(), device.hasTouch ?? false);
    scope.defer(() => player.#checkErrors());
    return player;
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
    return this.page.evaluate(readStatus, undefined);
  }

  /**
   * Like `until`, but checks only when the status changes, and a few times a second. Each check costs milliseconds of CPU.
   * @template T
   * @param {string} what
   * @param {(status: Status) => T | Promise<T>} check
   * @param {number} [timeoutMs]
   */
  until(what, check, timeoutMs) {
    /** @type {Status | undefined} */
    let status;
    const checkNext = async () => {
      this.#checkErrors();
      status = await this.page.evaluate(readStatus, status);
      return check(status);
    };
    return until(() => `${what}. The page says: ${status?.text}`, checkNext, timeoutMs);
  }

  /**
   * Waits for the status to match.
   * @param {RegExp} pattern
   */
  sees(pattern) {
    return this.until(String(pattern), ({ text }) => pattern.exec(text));
  }

  /**
   * Clicks or taps the canvas at the place of the HTML button with this name.
   * @param {string | RegExp} name
   */
  async press(name) {
    const button = this.#ready(name).first();
    await this.#pressAt(await until(`the button ${name}`, () => button.boundingBox()));
  }

  /**
   * Presses the first button that matches, if one is there right now.
   * @param {string} name
   */
  async pressIfThere(name) {
    const [box] = await this.#ready(name).evaluateAll((all) => all.map((button) => button.getBoundingClientRect().toJSON()));
    await (box ? this.#pressAt(box) : this.nextFrame());
  }

  /**
   * Finds the buttons of this name that would take a press now. A new one ignores presses for a moment.
   * @param {string | RegExp} name
   */
  #ready(name) {
    return this.page.getByRole("button", { name, exact: true, disabled: false }).and(this.page.locator(":not([data-guarded])"));
  }

  /** Waits until no button would take a key or a gamepad's button for a stray press. */
  async settle() {
    await this.nextFrame();
    await this.page.locator("[data-guarded]").first().waitFor({ state: "detached" });
  }

  /** Presses Leave, and agrees to the question. */
  async leave() {
    await this.press("Leave");
    await this.sees(/^Leave the (room|match)\?/);
    await this.press("Leave");
  }

  /** @param {{ x: number, y: number, width: number, height: number }} box */
  async #pressAt({ x, y, width, height }) {
    const centre = /** @type {const} */ ([x + width / 2, y + height / 2]);
    await (this.#hasTouch ? this.page.touchscreen.tap(...centre) : this.page.mouse.click(...centre));
    // The game takes one press in each frame, so a second press in the same frame would hide this one.
    await this.nextFrame();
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
    await this.until(`${name} to change the status`, ({ text }) => text !== before);
  }

  /**
   * Replaces what is in the text field, and presses Enter. A phone taps the field first, as it must to get its keyboard.
   * @param {string} text
   */
  async enter(text) {
    if (this.#hasTouch) await this.page.getByRole("textbox").tap();
    await this.page.locator("#field:focus").waitFor();
    await this.page.keyboard.press("ControlOrMeta+A");
    await this.page.keyboard.type(text);
    await this.settle();
    await this.page.keyboard.press("Enter");
  }

  /** @param {string[]} keys Each is pressed in a frame of its own. */
  async type(...keys) {
    for (const key of keys) {
      if (["Enter", "Space"].includes(key)) await this.settle();
      await this.page.keyboard.press(key);
      await this.nextFrame();
    }
  }

  nextFrame() {
    return this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** @param {typeof SLOW_FRAMES} frames They last until the page is loaded again. */
  setFrames(frames) {
    return this.page.evaluate((detail) => dispatchEvent(new CustomEvent("pace", { detail })), frames);
  }

  /** @param {string} path */
  async screenshot(path) {
    await this.page.evaluate(() => dispatchEvent(new Event("draw")));
    await this.nextFrame();
    await this.page.screenshot({ path });
  }

  /** @param {"hide" | "show"} change */
  setTab(change) {
    return this.page.evaluate((type) => dispatchEvent(new Event(type)), change);
  }

  /**
   * Waits until the page has confirmed this tick.
   * @param {number} tick
   */
  reaches(tick) {
    return this.until(`the page to reach tick ${tick}`, (status) => status.tick >= tick);
  }

  /**
   * Checks that the page's copy of the match agrees with the server's next two hashes, which come once a second.
   * @param {JsonClient} spectator
   */
  async staysInSync(spectator) {
    await this.reaches(spectator.tick + 2 * TICKS_PER_SECOND);
    assert.equal((await this.status()).desyncs, 0);
  }
}
