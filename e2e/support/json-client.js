// A client that uses the JSON protocol, as a bot would. As a spectator, it shows a test what reached the server.

import { once } from "node:events";

import { WebSocket } from "ws";

import { until } from "./until.js";

/** @import { Scope } from "./scope.js" */
/** @import { ApiClient } from "./server.js" */
/**
 * @typedef {{ status: string, controls: number, heading: number, pos: number[], vel: number[], dash?: { charge: number } | null, power?: string }} Ship
 * @typedef {{ type: string, seat?: number, by?: number | null }} GameEvent
 * @typedef {{ tanks?: { aim: { angle: number, power: number } }[] }} Whirligig
 * @typedef {{ score?: number, enemies?: { pos: number[] }[] }} Flight
 * @typedef {{ body: { y: number, fall: number, is_resting: boolean }, is_holding: boolean, score: number, hearts: number }} Runner
 * @typedef {{ things?: { pos: number[], size: number[] }[], runners?: Runner[] }} Race
 * @typedef {{ floor?: number, map?: string[], you?: number[], offer?: string[] | null, ending?: string | null }} Dungeon
 * @typedef {{ turn?: number, legal?: unknown[] }} Turn
 * @typedef {{ tick: number, state: { phase: string, ships: Ship[] } & Whirligig & Flight & Race & Dungeon, events: GameEvent[] } & Turn} View
 * @typedef {{ id: string, name: string }} Player
 * @typedef {{ seat: number, player: Player | null, bot: string | null, away: boolean }} Occupant
 * @typedef {{ game: string, seat: number | null, seats: Occupant[], playing: string | null, paused: boolean, seed: string | null, seed_hash: string | null }} Lobby
 * @typedef {{ seat: number, player: string | null, place: number, score: number }} Standing
 * @typedef {{ match: string, standings: Standing[], players: Player[] }} Result
 * @typedef {{ lobby?: Lobby, view?: View, result?: Result, saved?: { match: string }, left?: object, emoted?: { emote: string }, error?: object }} Messages
 */

export const [LEFT, RIGHT, THRUST, FIRE] = [1, 2, 4, 8];
export const TICKS_PER_SECOND = 60;

/** A round ends by itself in under three minutes. */
export const LONGEST_ROUND_MS = 180_000;

export class JsonClient {
  /** The newest message of each kind. @type {Messages} */
  latest = {};
  /** @type {GameEvent[]} */
  events = [];
  /** The view that brought the newest event of each type. @type {Map<string, View>} */
  viewWithEvent = new Map();
  #socket;

  /**
   * @param {Scope} scope
   * @param {ApiClient} server
   * @param {"join" | "watch"} how
   * @param {string} room
   * @param {string} [token] A new player signs up if this is missing.
   */
  static async enter(scope, server, how, room, token) {
    token ??= (await server.api("players", {})).token;
    const socket = new WebSocket(`ws://127.0.0.1:${server.port}/ws?format=json`, {
      handshakeTimeout: 30_000,
    });
    return JsonClient.fromSocket(scope, socket, token, { [how]: { room } });
  }

  /**
   * @param {Scope} scope
   * @param {WebSocket} socket It must not be open yet.
   * @param {string | undefined} token
   * @param {object} request The message that asks for a room.
   */
  static async fromSocket(scope, socket, token, request) {
    scope.defer(() => socket.terminate());
    const client = new JsonClient(socket);
    await once(socket, "open");
    client.send({ hello: { token } });
    client.send(request);
    await client.receives("lobby");
    return client;
  }

  /** @param {WebSocket} socket */
  constructor(socket) {
    this.#socket = socket;
    socket.on("error", ({ message }) => (this.latest.error ??= { message }));
    socket.on("close", (code) => (this.latest.error ??= { closed: code }));
    socket.on("message", (text) => {
      /** @type {Messages} */
      const message = JSON.parse(String(text));
      Object.assign(this.latest, message);
      const { view } = message;
      this.events.push(...(view?.events ?? []));
      view?.events.forEach(({ type }) => this.viewWithEvent.set(type, view));
    });
  }

  get tick() {
    return this.latest.view?.tick ?? 0;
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
   * Like `until`, but fails at once if the server refuses or drops this client.
   * @template T
   * @param {string} what
   * @param {() => T} check
   * @param {number} [timeoutMs]
   */
  until(what, check, timeoutMs) {
    const checkUnlessDropped = () => {
      if (this.latest.error) throw new Error(`While waiting for ${what}: ${JSON.stringify(this.latest.error)}`);
      return check();
    };
    return until(what, checkUnlessDropped, timeoutMs);
  }

  /**
   * @template {keyof Messages} Kind
   * @param {Kind} kind
   * @param {number} [timeoutMs]
   */
  receives(kind, timeoutMs) {
    return this.until(`a "${kind}" message`, () => this.latest[kind], timeoutMs);
  }

  /** Gives the next view as soon as it arrives, for play that cannot wait for a poll. */
  async nextView() {
    const [previous, signal] = [this.latest.view, AbortSignal.timeout(60_000)];
    while (!this.latest.view || this.latest.view === previous) await once(this.#socket, "message", { signal });
    return this.latest.view;
  }

  /** @param {number} seat */
  ship(seat) {
    return this.latest.view?.state.ships[seat];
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
    // A stick can overshoot by as much as the ship turns in one frame, and frames are slow in tests.
    const isNear = (/** @type {number} */ heading) => Math.cos(((heading - degrees) * Math.PI) / 180) > 0.9;
    return this.until(`seat ${seat} to face ${degrees}°`, () => {
      const ship = this.ship(seat);
      return ship && isNear(ship.heading) && !(ship.controls & (LEFT | RIGHT));
    });
  }

  /**
   * How many events of a type a seat has had.
   * @param {string} type
   * @param {number} [seat] Leave it out for an event that has no seat.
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
  waitTicks(ticks) {
    const end = this.tick + ticks;
    const timeoutMs = 60_000 + (1000 * ticks) / TICKS_PER_SECOND;
    return this.until(`tick ${end}`, () => this.tick >= end, timeoutMs);
  }
}
