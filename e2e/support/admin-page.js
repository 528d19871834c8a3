// Uses the page /admin on a phone, as a host would.

import assert from "node:assert/strict";

import { link } from "./browser.js";
import { until } from "./until.js";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
/** @import { Scope } from "./scope.js" */
/** @import { Server } from "./server.js" */

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

export class AdminPage {
  #server;

  /**
   * A script's error on the page fails the test.
   * @param {Scope} scope
   * @param {Browser} browser
   * @param {Server} server
   * @param {BrowserContextOptions} [device]
   */
  static async signIn(scope, browser, server, device = PHONE) {
    const context = await browser.newContext(device);
    scope.defer(() => context.close());
    context.setDefaultTimeout(60_000);
    const page = await context.newPage();
    /** @type {Error[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    scope.defer(() => assert.deepEqual(errors, [], "The admin page had errors"));
    const admin = new AdminPage(page, server);
    await page.goto(`${link(server)}admin`);
    await page.getByLabel("Admin token").fill(server.admin.Authorization.replace("Bearer ", ""));
    await admin.press("Sign in");
    await admin.sees("Players online");
    return admin;
  }

  /**
   * @param {Page} page
   * @param {Server} server
   */
  constructor(page, server) {
    this.page = page;
    this.#server = server;
  }

  /**
   * Reads the API with the admin token, for what the page does not show.
   * @param {string} path
   */
  async ask(path) {
    return (await this.#server.ask(`api/v1/${path}`, { headers: this.#server.admin })).json();
  }

  /** @param {string | RegExp} text */
  async sees(text) {
    let shown = "";
    const isThere = async () => {
      shown = (await this.page.locator("main").innerText()).replaceAll(/\s+/g, " ");
      return typeof text === "string" ? shown.toLowerCase().includes(text.toLowerCase()) : text.test(shown);
    };
    await until(() => `${text}. The admin page says: ${shown}`, isThere);
  }

  /** @param {string} section */
  async go(section) {
    const tab = this.page.getByRole("navigation", { name: "Admin" }).getByRole("link", { name: section });
    await tab.click();
    await tab.and(this.page.locator("[aria-current]")).waitFor();
  }

  /**
   * Presses a button with a key, since a dialog ignores a tap in its first moment.
   * @param {string} name
   */
  press(name) {
    return this.page.getByRole("button", { name, exact: true }).last().press("Enter");
  }

  /**
   * Presses a button, and answers its question.
   * @param {string} button
   * @param {string} answer
   * @param {Record<string, string>} [fields]
   */
  async answer(button, answer, fields) {
    await this.page.locator("main").getByRole("button", { name: button, exact: true }).click();
    await this.confirm(answer, fields);
  }

  /**
   * @param {string} answer
   * @param {Record<string, string>} [fields]
   */
  async confirm(answer, fields = {}) {
    const dialog = this.page.getByRole("dialog");
    for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label).fill(value);
    const button = dialog.getByRole("button", { name: answer, exact: true });
    await button.press("Enter");
    await button.waitFor({ state: "detached" });
  }

  /**
   * Makes an invite, and leaves its card open.
   * @param {string} name
   * @param {number} people
   */
  async invite(name, people) {
    await this.go("Invites");
    await this.answer("New invite", "Make the invite", { "Who it is for": name, People: String(people) });
    return this.page.getByRole("textbox", { name: "Link" }).inputValue();
  }

  /** @param {string} name */
  async openPlayer(name) {
    await this.go("Players");
    await this.page.getByRole("searchbox").fill(name);
    await this.page.waitForURL(/name=/);
    await this.page.getByRole("link", { name }).click();
    await this.sees("Lost device");
  }
}
