// Makes a room, and seats an Autoplayer for each of its players.

import { Guest } from "../support/guest.js";
import { Autoplayer } from "./autoplay.js";

/** @import { Scope } from "../support/scope.js" */
/** @import { Reachable } from "../support/server.js" */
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
 * @param {Reachable} server
 * @param {Accounts} accounts
 * @param {RoomPlan} plan
 */
export async function seatPlayers(scope, server, accounts, { game, players, options }) {
  const tokens = players.map((role) => accounts[role].tokens[0]);
  const config = { game, seats: players.length + (options?.bots ?? 0), ...options };
  /** @type {{ code: string }} */
  const { code } = await server.api("rooms", config, tokens[0]);
  /** @type {Guest[]} */
  const guests = [];
  for (const token of tokens) guests.push(await Guest.enter(scope, server, "join", code, token));

  async function start() {
    for (const guest of guests) guest.send("ready");
    await Promise.all(guests.map((guest) => guest.hears("view")));
  }
  return { code, game, tokens, guests, autoplayers: guests.map((guest) => new Autoplayer(guest, game)), start };
}

/**
 * One room after another. On a busy machine, a debug server cannot open many database connections at once in time.
 * @param {Scope} scope
 * @param {Reachable} server
 * @param {Accounts} accounts
 * @param {RoomPlan[]} plans
 */
export async function seatInTurn(scope, server, accounts, plans) {
  const rooms = [];
  for (const plan of plans) rooms.push(await seatPlayers(scope, server, accounts, plan));
  return rooms;
}
