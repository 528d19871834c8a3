// Scripted players, on Colyseus's own client library.

import { Client } from "@colyseus/sdk";
import { SEATS } from "./arena.js";
import { Player, seeded } from "./player.js";
import { VARIANTS } from "./variants.js";

/** @import { Room } from "@colyseus/sdk" */

/**
 * Creates a match and fills its seats. Returns the connections once each has the full state.
 * @param {string} url
 * @param {import("./child.js").VariantName} variant
 * @param {number} seed
 * @param {() => void} [onSend] Is called for each input that a player sends.
 */
export async function joinMatch(url, variant, seed, onSend = () => {}) {
  const client = new Client(url);
  /** @type {Room[]} */
  const connections = [];
  for (let seat = 0; seat < SEATS; seat++) {
    const room = await (seat === 0
      ? client.create("arena", { variant, seed })
      : client.joinById(connections[0].roomId));
    room.reconnection.enabled = false;
    room.onLeave((code) => {
      console.error(`a client was disconnected (code ${code})`);
      process.exit(1);
    });
    await new Promise((resolve) => room.onStateChange.once(resolve));
    play(room, VARIANTS[variant].inputMessage, new Player(seeded(~(seed * SEATS + seat))), onSend);
    connections.push(room);
  }
  return connections;
}

/**
 * @param {Room} room
 * @param {string | number} message The type of an input message.
 * @param {Player} player
 * @param {() => void} onSend
 */
function play(room, message, player, onSend) {
  const start = performance.now();
  const wait = () => setTimeout(act, Math.max(0, start + player.due * 1000 - performance.now()));
  const act = () => {
    room.send(message, player.change());
    onSend();
    wait();
  };
  wait();
}
