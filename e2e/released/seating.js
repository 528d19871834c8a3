// Makes a room, and seats an Autoplayer for each of its players.

import { JsonClient } from "../support/json-client.js";
import { Autoplayer } from "./autoplay.js";

/** @import { Scope } from "../support/scope.js" */
/** @import { ApiClient } from "../support/server.js" */
/** @import { Accounts } from "./accounts.js" */
/**
 * @typedef {object} RoomPlan
 * @property {string} game
 * @property {string[]} players Keys of the accounts, in the order of their seats.
 * @property {{ bots?: number, daily?: boolean, public?: boolean, seed?: string, settings?: object }} [options]
 */
/** @typedef {Awaited<ReturnType<typeof seatPlayers>>} SeatedRoom */

/**
 * @param {Scope} scope
 * @param {ApiClient} server
 * @param {Accounts} accounts
 * @param {RoomPlan} plan
 */
export async function seatPlayers(scope, server, accounts, { game, players, options }) {
  const tokens = players.map((role) => accounts[role].tokens[0]);
  const config = { game, seats: players.length + (options?.bots ?? 0), ...options };
  /** @type {{ code: string }} */
  const { code } = await server.api("rooms", config, tokens[0]);
  /** @type {JsonClient[]} */
  const clients = [];
  for (const token of tokens) clients.push(await JsonClient.enter(scope, server, "join", code, token));

  async function start() {
    for (const client of clients) client.send("ready");
    await Promise.all(clients.map((client) => client.receives("view")));
  }
  return { code, game, tokens, clients, autoplayers: clients.map((client) => new Autoplayer(client, game)), start };
}

/**
 * Fills the rooms one after another. On a busy machine, a debug server cannot open many database connections at once in time.
 * @param {Scope} scope
 * @param {ApiClient} server
 * @param {Accounts} accounts
 * @param {RoomPlan[]} plans
 */
export async function seatInTurn(scope, server, accounts, plans) {
  const rooms = [];
  for (const plan of plans) rooms.push(await seatPlayers(scope, server, accounts, plan));
  return rooms;
}
