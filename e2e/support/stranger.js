// A browser that has no player on a members-only server, but knows the address of everything there.

import assert from "node:assert/strict";

import { LOW_RES_LAPTOP, WebClient, link } from "./browser.js";
import { GAME } from "./server.js";

/** @import { Browser, Page } from "playwright-core" */
/** @typedef {{ players?: { id: string, name: string }[], match?: string, room?: string }} News */

const ASK_FOR_AN_INVITE = /Ask its host for an invite/;

export class Stranger {
  #closed = ["leaderboard", "leaderboard/players?name=", `embed/${GAME}`, "api/v1/matches", "api/v1/events", "api/v1/rooms"];
  /** These load the game for anyone. */
  #open = [""];
  /** @type {string[]} */
  #names = [];
  #page;
  #root;

  /**
   * @param {import("./scope.js").Scope} scope
   * @param {Browser} browser
   * @param {{ port: number }} server
   */
  static async create(scope, browser, server) {
    const client = await WebClient.create(scope, browser, LOW_RES_LAPTOP);
    [401, 403].forEach((status) => client.expectRefusals(status));
    return new Stranger(client, await client.page.context().newPage(), link(server));
  }

  /**
   * @param {WebClient} client
   * @param {Page} page
   * @param {string} root
   */
  constructor(client, page, root) {
    this.client = client;
    this.#page = page;
    this.#root = root;
  }

  /**
   * Tries every address so far.
   * @param {News} [news] What the server has gained since the last call.
   */
  async readsNothing({ players = [], match, room } = {}) {
    this.#names.push(...players.map(({ name }) => name.replace(/^.*> /, "")));
    this.#closed.push(...players.flatMap(({ id }) => [`api/v1/players/${id}`, `leaderboard/players/${id}`]));
    if (match) this.#closed.push(`api/v1/matches/${match}`, `api/v1/matches/${match}/replay`, `leaderboard/matches/${match}`);
    if (match) this.#open.push(`?replay=${match}`);
    if (room) this.#closed.push(`api/v1/rooms/${room}`);
    if (room) this.#open.push(`?room=${room}`);

    await this.#page.goto(`${this.#root}leaderboard`);
    assert.match(await this.#page.locator("main").innerText(), ASK_FOR_AN_INVITE);
    for (const path of [...this.#closed, ...this.#open]) {
      const read = (/** @type {string} */ url) => fetch(url).then(async (answer) => ({ status: answer.status, text: await answer.text() }));
      const { status, text } = await this.#page.evaluate(read, this.#root + path);
      assert.equal(status, this.#open.includes(path) ? 200 : 401, path);
      assert.deepEqual(this.#names.filter((name) => text.includes(name)), [], path);
    }
  }

  /** @param {string} room */
  async cannotEnter(room) {
    await this.isRefused(`${this.#root}?watch=${room}`, ASK_FOR_AN_INVITE);
    await this.isRefused(`${this.#root}?room=${room}`, /Ask its host/);
  }

  /**
   * @param {string} url A link to the game.
   * @param {RegExp} why
   */
  async isRefused(url, why) {
    await this.client.open(url);
    assert.match((await this.client.sees(/Members only\..*/))[0], why);
    // The game would go on using the processor.
    await this.client.page.goto("about:blank");
  }
}
