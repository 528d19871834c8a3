// The Colyseus room and server. The game runs on plain objects, which are copied into the schema once for each patch.
// That is cheaper than writing the schema's tracked fields on every tick.

import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Arena, SEATS, TICK_RATE } from "./arena.js";
import { THRUST } from "./player.js";
import { Ship, VARIANTS } from "./variants.js";

/** @import { Client } from "@colyseus/core" */
/** @import { Drifter, Ship as ArenaShip } from "./arena.js" */
/** @typedef {{ variant: import("./child.js").VariantName, seed: number }} RoomOptions */

/** @extends {Room<{ state: any }>} */
export class ArenaRoom extends Room {
  maxClients = SEATS;
  // Colyseus gives a room its options only in onCreate, which replaces these.
  variant = VARIANTS.tuned;
  arena = new Arena(0);
  /** @type {ArenaShip[]} */
  freeShips = [];

  /** @param {RoomOptions} options */
  onCreate({ variant, seed }) {
    this.variant = VARIANTS[variant];
    this.state = new this.variant.State();
    this.arena = new Arena(seed);
    this.arena.headStart();
    this.arena.onRockGone = (rock) => rock.synced && this.state.rocks.delete(rock.key);
    this.arena.onBulletGone = (bullet) => bullet.synced && this.state.bullets.delete(bullet.key);
    for (let seat = 0; seat < SEATS; seat++) this.state.ships.push(new Ship());
    this.freeShips = [...this.arena.ships];

    this.onMessage(this.variant.inputMessage, (client, buttons) => {
      if (Number.isInteger(buttons)) client.userData.buttons = buttons & 15;
    });
    this.setFixedTimestep(() => this.step(), TICK_RATE);
  }

  /** @param {Client} client */
  onJoin(client) {
    client.userData = this.freeShips.shift();
  }

  /** @param {Client} client */
  onLeave(client) {
    client.userData.buttons = 0;
    this.freeShips.push(client.userData);
  }

  step() {
    this.arena.step();
  }

  onBeforePatch() {
    const { arena, state, variant } = this;
    state.tick = arena.tick;
    state.ships.forEach((/** @type {InstanceType<typeof Ship>} */ synced, /** @type {number} */ seat) => {
      const ship = arena.ships[seat];
      synced.x = ship.x;
      synced.y = ship.y;
      synced.angle = ship.angle;
      synced.thrusting = (ship.buttons & THRUST) !== 0;
      synced.score = ship.score;
    });
    this.#copyToState(arena.rocks, state.rocks, variant.rock);
    this.#copyToState(arena.bullets, state.bullets, variant.bullet);
  }

  /**
   * @param {Drifter[]} bodies
   * @param {Map<string, object>} map
   * @param {(body: Drifter) => { x: number, y: number }} create
   */
  #copyToState(bodies, map, create) {
    for (const body of bodies) {
      if (body.synced === null) {
        map.set(body.key, (body.synced = create(body)));
      } else if (this.variant.patchesDrifters) {
        body.synced.x = body.x;
        body.synced.y = body.y;
      }
    }
  }
}

/**
 * Serves rooms of this class under the name "arena", on a free loopback port.
 * @param {typeof ArenaRoom} RoomClass
 */
export async function serve(RoomClass) {
  const transport = new WebSocketTransport();
  const server = new Server({ transport, greet: false, gracefullyShutdown: false });
  server.define("arena", RoomClass);
  await server.listen(0, "127.0.0.1");
  const http = /** @type {import("node:http").Server} */ (transport.server);
  const { port } = /** @type {import("node:net").AddressInfo} */ (http.address());
  return { http, url: `ws://127.0.0.1:${port}` };
}
