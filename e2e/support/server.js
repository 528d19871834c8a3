// A real server, on a free loopback port and with data of its own.

import assert from "node:assert/strict";

import { setting, start } from "./programs.js";
import { temporaryFolder } from "./scope.js";

/** @import { Scope } from "./scope.js" */
/** @typedef {Awaited<ReturnType<typeof startServer>>} Server */

export const GAME = "five-point-five";

/**
 * @param {Scope} scope
 * @param {{ program?: string, databaseUrl?: string }} [options]
 */
export async function startServer(scope, { program = setting("SEEDCADE_SERVER"), databaseUrl } = {}) {
  const folder = await temporaryFolder(scope);
  // Nothing else is inherited: the developer's own DATABASE_URL must stay out of this.
  const env = { SEEDCADE_DATABASE_URL: databaseUrl, NO_COLOR: "1" };
  const args = ["--bind", "127.0.0.1:0", "--data-dir", folder];
  const { output, prints } = start(scope, program, args, { cwd: folder, env });
  const port = Number((await prints("stderr", /listening on 127\.0\.0\.1:(\d+)\s/))[1]);
  const url = `http://127.0.0.1:${port}/`;

  /**
   * @param {string} path
   * @param {RequestInit} [request]
   */
  async function ask(path, request) {
    const answer = await fetch(url + path, { ...request, signal: AbortSignal.timeout(30_000) });
    if (!answer.ok) assert.fail(`/${path} answered ${answer.status}: ${await answer.text()}`);
    return answer;
  }

  /**
   * A GET, or a POST if there is a body.
   * @param {string} path
   * @param {object} [body]
   * @param {string} [token]
   */
  async function api(path, body, token) {
    const headers = {
      "Content-Type": "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
    };
    const request = body && { method: "POST", headers, body: JSON.stringify(body) };
    return (await ask(`api/v1/${path}`, request)).json();
  }

  /**
   * @param {object} config
   * @returns {Promise<string>} Its code.
   */
  async function makeRoom(config) {
    const { token } = await api("players", {});
    return (await api("rooms", { game: GAME, ...config }, token)).code;
  }

  return { program, port, url, output, prints, ask, api, makeRoom };
}
