// A TCP proxy on loopback that imitates a slow network. It delays every chunk of data, and keeps them in order.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";

/** @import { AddressInfo, Socket } from "node:net" */

/** On a network of limited speed, the connections take turns to send this much. */
const TURN_BYTES = 16_384;

/**
 * @param {import("./scope.js").Scope} scope
 * @param {number | string} target A loopback port, or the path of a Unix socket.
 * @param {{ delayMs: number, jitterMs: number, seed: number, bitsPerSecond?: number }} link The delay applies in each direction.
 *   With a speed, all connections share that, and each first spends a round trip on TCP's handshake.
 */
export async function startProxy(scope, target, { delayMs, jitterMs, seed, bitsPerSecond }) {
  const random = seeded(seed);
  /** @type {Socket[]} */
  const sockets = [];
  let answers = 0;
  let freeAt = 0;

  /**
   * Passes a socket's data on no faster than the network takes it.
   * @param {Socket} socket
   * @param {number} handshakeMs
   */
  function throttled(socket, handshakeMs) {
    if (!bitsPerSecond) return socket;
    const connected = sleep(handshakeMs);
    return Readable.from(
      (async function* () {
        await connected;
        for await (const chunk of socket) {
          for (let start = 0; start < chunk.length; start += TURN_BYTES) {
            const piece = chunk.subarray(start, start + TURN_BYTES);
            freeAt = Math.max(freeAt, performance.now()) + (8000 * piece.length) / bitsPerSecond;
            await sleep(freeAt - performance.now());
            yield piece;
          }
        }
      })(),
    );
  }

  /**
   * @param {Readable} from
   * @param {Socket} to
   */
  function relay(from, to) {
    sockets.push(to);
    /** @type {Promise<unknown>} */
    let previous = Promise.resolve();
    /** @param {() => void} deliver */
    const delay = (deliver) => {
      previous = Promise.all([previous, sleep(delayMs + jitterMs * (2 * random() - 1))]).then(deliver);
    };
    from.on("data", (chunk) => delay(() => to.write(chunk)));
    from.on("close", () => delay(() => to.end()));
    // A reset is passed on by the "close" that follows it.
    for (const stream of [from, to]) stream.on("error", () => {});
  }

  const proxy = createServer({ noDelay: true }, (incoming) => {
    const outgoing = typeof target === "string" ? connect(target) : connect({ host: "127.0.0.1", port: target, noDelay: true });
    const answer = throttled(outgoing, 0);
    relay(throttled(incoming, 2 * delayMs), outgoing);
    relay(answer, incoming);
    answer.on("data", () => answers++);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  /** Ends every connection. */
  function disconnect() {
    for (const socket of sockets.splice(0)) socket.destroy();
  }
  /** Ends every connection, and refuses new ones. */
  function cut() {
    proxy.close();
    disconnect();
  }
  scope.defer(cut);
  /** How many chunks of data the target has sent. */
  const countAnswers = () => answers;
  return { port: /** @type {AddressInfo} */ (proxy.address()).port, cut, disconnect, countAnswers };
}

/**
 * Gives a repeatable source of random numbers from 0 to 1. It is a linear congruential generator.
 * @param {number} state
 */
export function seeded(state) {
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
