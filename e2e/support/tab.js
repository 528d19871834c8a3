// A Chromium tab for tests that break the page on purpose, or need a secure origin. WebClient allows neither.

import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";

import { chromium } from "playwright-core";

import { HOST, LOW_RES_LAPTOP, SLOW_FRAMES } from "./browser.js";
import { controlFrames } from "./frames.js";
import { setting } from "./programs.js";
import { until } from "./until.js";

/** @import { Scope } from "./scope.js" */
/** @typedef {Awaited<ReturnType<typeof openTab>>} Tab */

/**
 * Starts a browser that can also reach localhost, which is a secure origin.
 * @param {Scope} scope
 */
export async function launchWithLocalhost(scope) {
  const hosts = `--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND`;
  const browser = await chromium.launch({ executablePath: setting("SEEDCADE_CHROMIUM"), args: ["--disable-gpu", "--no-proxy-server", hosts] });
  scope.defer(() => browser.close());
  return browser;
}

/**
 * Opens a tab with storage of its own. An uncaught error or an alert fails the test, unless it is taken from `problems`.
 * @param {Scope} scope
 * @param {import("playwright-core").Browser} browser
 * @param {import("playwright-core").BrowserContextOptions} [device]
 */
export async function openTab(scope, browser, device = LOW_RES_LAPTOP) {
  const context = await browser.newContext(device);
  scope.defer(() => context.close());
  context.setDefaultTimeout(60_000);
  await context.addInitScript(controlFrames, SLOW_FRAMES);
  const page = await context.newPage();
  /** @type {string[]} */
  const problems = [];
  page.on("pageerror", (error) => problems.push(String(error)));
  page.on("dialog", (dialog) => problems.push(dialog.message()) && dialog.dismiss());
  scope.defer(() => assert.deepEqual(problems, []));

  /**
   * Waits for a script to give a value that passes `check`. The page may be loaded again meanwhile.
   * @param {string} script
   * @param {(value: any) => any} check
   */
  function waitFor(script, check) {
    /** @type {unknown} */
    let last;
    const read = () => page.evaluate(script).then((value) => check((last = value)), () => false);
    return until(() => `${script}, which is ${JSON.stringify(last)}`, read);
  }

  return {
    context,
    page,
    problems,
    /** @type {(script: string, expected: unknown) => Promise<unknown>} */
    has: (script, expected) => waitFor(script, (value) => isDeepStrictEqual(value, expected)),
    /** @type {(pattern: RegExp) => Promise<RegExpExecArray>} */
    sees: (pattern) => waitFor("document.getElementById('status').textContent", (status) => pattern.exec(status)),
    /** @param {string} name */
    async press(name) {
      const button = page.getByRole("button", { name, exact: true, disabled: false }).and(page.locator(":not([data-guarded])"));
      const { x, y, width, height } = await until(`the button ${name}`, () => button.first().boundingBox());
      await page.mouse.click(x + width / 2, y + height / 2);
    },
  };
}
