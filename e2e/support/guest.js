// A program in a room, speaking JSON. As a spectator it shows what really reached the server.

import { once } from "node:events";

import { WebSocket } from "ws";

import { until } from "./until.js";

/** @import { Scope } from "./scope.js" */
/** @import { Reachable } from "./server.js" */
/**
 * @typedef {{ status: string, controls: number, heading: number, pos: number[], vel: number[] }} Ship
 * @typedef {{ type: string, seat?: number, by?: number | null }} GameEvent
 * @typedef {{ tanks?: { aim: { angle: number, power: number } }[] }} Whirligig
 * @typedef {{ score?: number, enemies?: { pos: number[], vel: number[], breed: string, tactic: string }[] }} Flight
 * @typedef {{ body: { y: number, fall: number, is_resting: boolean }, is_holding: boolean, score: number, hearts: number }} Runner
 * @typedef {{ things?: { pos: number[], size: number[] }[], runners?: Runner[] }} Race
 * @typedef {{ floor?: number, map?: string[], you?: number[], ending?: string | null }} Dungeon
 * @typedef {{ turn?: number, legal?: unknown[] }} Turn
 * @typedef {{ tick: number, state: { phase: string, ships: Ship[] } & Whirligig & Flight & Race & Dungeon, events: GameEvent[] } & Turn} View
 * @typedef {{ id: string, name: string }} Player
 * @typedef {{ seat: number, player: Player | null, bot: string | null, away: boolean }} Occupant
 * @typedef {{ seat: number | null, seats: Occupant[], playing: string | null, paused: boolean, seed: string | null, seed_hash: string | null }} Lobby
 * @typedef {{ seat: number, player: string | null, place: number, score: number }} Standing
 * @typedef {{ match: string, standings: Standing[], players: Player[] }} Result
 * @typedef {{ lobby?: Lobby, view?: View, result?: Result, saved?: { match: string }, left?: object, emoted?: { emote: string }, error?: object }} Heard
 */

export const [LEFT, RIGHT, THRUST, FIRE] = [1, 2, 4, 8];
export const TICKS_PER_SECOND = 60;

/** A round ends by itself in under three minutes. */
export const LONGEST_ROUND_MS = 180_000;

export class Guest {
  /** The newest message of each kind. @type {Heard} */
  heard = {};
  /** @type {GameEvent[]} */
  events = [];
  #socket;

  /**
   * @param {Scope} scope
   * @param {Reachable} server
   * @param {"join" | "watch"} how
   * @param {string} room
   * @param {string} [token] By default, a new player's.
   */
  static async enter(scope, server, how, room, token) {
    token ??= (await server.api("players", {})).token;
    const socket = new WebSocket(`ws://127.0.0.1:${server.port}/ws?format=json`, {
      handshakeTimeout: 30_000,
    });
    return Guest.over(scope, socket, token, { [how]: { room } });
  }

  /**
   * @param {Scope} scope
   * @param {WebSocket} socket Not open yet.
   * @param {string | undefined} token
   * @param {object} request Asks for a room.
   */
  static async over(scope, socket, token, request) {
    scope.defer(() => socket.terminate());
    const guest = new Guest(socket);
    await once(socket, "open");
    guest.send({ hello: { token } });
    guest.send(request);
    await guest.hears("lobby");
    return guest;
  }

  /** @param {WebSocket} socket */
  constructor(socket) {
    this.#socket = socket;
    socket.on("error", ({ message }) => (this.heard.error ??= { message }));
    socket.on("close", (code) => (this.heard.error ??= { closed: code }));
    socket.on("message", (text) => {
      /** @type {Heard} */
      const message = JSON.parse(String(text));
      Object.assign(this.heard, message);
      this.events.push(...(message.view?.events ?? []));
    });
  }

  get tick() {
    return this.heard.view?.tick ?? 0;
  }

  /** @param {string | object} message */
  send(message) {
    this.#socket.send(JSON.stringify(message));
  }

  /** Drops the connection without leaving the room. */
  disconnect() {
    this.#socket.terminate();
  }

  /**
   * Like `until`, but fails at once if the server refuses or drops this guest.
   * @template T
   * @param {string} what
   * @param {() => T} probe
   * @param {number} [patienceMs]
   */
  until(what, probe, patienceMs) {
    const guarded = () => {
      if (this.heard.error) throw new Error(`While waiting for ${what}: ${JSON.stringify(this.heard.error)}`);
      return probe();
    };
    return until(what, guarded, patienceMs);
  }

  /**
   * @template {keyof Heard} Kind
   * @param {Kind} kind
   * @param {number} [patienceMs]
   */
  hears(kind, patienceMs) {
    return this.until(`a "${kind}" message`, () => this.heard[kind], patienceMs);
  }

  /** Gives the next view as soon as it arrives, for play that cannot wait for a poll. */
  async nextView() {
    const [previous, signal] = [this.heard.view, AbortSignal.timeout(60_000)];
    while (!this.heard.view || this.heard.view === previous) await once(this.#socket, "message", { signal });
    return this.heard.view;
  }

  /** @param {number} seat */
  ship(seat) {
    return this.heard.view?.state.ships[seat];
  }

  /**
   * Waits until a seat holds exactly these controls.
   * @param {number} seat
   * @param {number} controls
   */
  seesHeld(seat, controls) {
    return this.until(`seat ${seat} to hold ${controls}`, () => this.ship(seat)?.controls === controls);
  }

  /**
   * Waits until a ship has stopped turning, with its nose near this many degrees clockwise from the right.
   * @param {number} seat
   * @param {number} degrees
   */
  seesFacing(seat, degrees) {
    // A stick aims to within what a ship turns in a frame, and frames are slow here.
    const isNear = (/** @type {number} */ heading) => Math.cos(((heading - degrees) * Math.PI) / 180) > 0.9;
    return this.until(`seat ${seat} to face ${degrees}°`, () => {
      const ship = this.ship(seat);
      return ship && isNear(ship.heading) && !(ship.controls & (LEFT | RIGHT));
    });
  }

  /**
   * How many events of a type a seat has had.
   * @param {string} type
   * @param {number} [seat] None for an event that is nobody's.
   */
  count(type, seat) {
    return this.events.filter((event) => event.type === type && event.seat === seat).length;
  }

  /** @param {number} seat */
  seesShot(seat) {
    const before = this.count("fired", seat);
    return this.until(`seat ${seat} to fire`, () => this.count("fired", seat) > before);
  }

  /** @param {number} ticks */
  letPass(ticks) {
    const end = this.tick + ticks;
    const patienceMs = 60_000 + (1000 * ticks) / TICKS_PER_SECOND;
    return this.until(`tick ${end}`, () => this.tick >= end, patienceMs);
  }
}
