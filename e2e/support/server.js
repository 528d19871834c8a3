// Starts a real server, on a free loopback port and with data of its own.

import assert from "node:assert/strict";

import { setting, start } from "./programs.js";
import { temporaryFolder } from "./scope.js";

/** @import { Scope } from "./scope.js" */
/** @typedef {Awaited<ReturnType<typeof startServer>>} Server */
/** @typedef {ReturnType<typeof apiClient>} ApiClient */

export const GAME = "five-point-five";
const ADMIN_TOKEN = "an-admin-token-for-tests";
const LISTENING = /listening on 127\.0\.0\.1:(\d+)\s/;

/**
 * @param {Scope} scope
 * @param {{ program?: string, databaseUrl?: string, dataFolder?: string, settings?: Record<string, string>, port?: number }} [options]
 *   Each start reads `settings` again.
 */
export async function startServer(scope, { program = setting("SEEDCADE_SERVER"), databaseUrl, dataFolder, settings, port = 0 } = {}) {
  const folder = dataFolder ?? (await temporaryFolder(scope));
  // The server inherits no variables, so that it cannot use the developer's own DATABASE_URL.
  const env = { SEEDCADE_DATABASE_URL: databaseUrl, SEEDCADE_ADMIN_TOKEN: ADMIN_TOKEN, NO_COLOR: "1" };
  const launch = () => start(scope, program, ["--bind", `127.0.0.1:${port}`, "--data-dir", folder], { cwd: folder, env: { ...env, ...settings } });
  let running = launch();
  const { output, prints } = running;
  port = Number((await prints("stderr", LISTENING))[1]);

  /** @param {NodeJS.Signals} signal */
  const stop = (signal) => running.stop(signal);
  /** @param {NodeJS.Signals} name */
  const signal = (name) => running.signal(name);
  const startAgain = () => (running = launch()).prints("stderr", LISTENING);
  const admin = { Authorization: `Bearer ${ADMIN_TOKEN}` };
  return { ...apiClient(port), program, output, prints, admin, stop, signal, startAgain };
}

/**
 * Gives a client for the HTTP API of the server on a loopback port.
 * @param {number} port
 */
export function apiClient(port) {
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
   * Makes a GET request, or a POST if there is a body.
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
   * @returns {Promise<string>} The room's code.
   */
  async function makeRoom(config) {
    const { token } = await api("players", {});
    return (await api("rooms", { game: GAME, ...config }, token)).code;
  }

  return { port, url, ask, api, makeRoom };
}
