// A TCP proxy on loopback that imitates a slow network. It delays every chunk of data, and keeps them in order.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** @import { AddressInfo, Socket } from "node:net" */

/**
 * @param {import("./scope.js").Scope} scope
 * @param {number | string} target A loopback port, or the path of a Unix socket.
 * @param {{ delayMs: number, jitterMs: number, seed: number }} link The delay applies in each direction.
 */
export async function startProxy(scope, target, { delayMs, jitterMs, seed }) {
  const random = seeded(seed);
  /** @type {Socket[]} */
  const sockets = [];
  let answers = 0;

  /**
   * @param {Socket} from
   * @param {Socket} to
   */
  function relay(from, to) {
    sockets.push(from);
    /** @type {Promise<unknown>} */
    let previous = Promise.resolve();
    /** @param {() => void} deliver */
    const delay = (deliver) => {
      previous = Promise.all([previous, sleep(delayMs + jitterMs * (2 * random() - 1))]).then(deliver);
    };
    from.on("data", (chunk) => delay(() => to.write(chunk)));
    from.on("close", () => delay(() => to.end()));
    // A reset is passed on by the "close" that follows it.
    from.on("error", () => {});
  }

  const proxy = createServer({ noDelay: true }, (incoming) => {
    const outgoing = typeof target === "string" ? connect(target) : connect({ host: "127.0.0.1", port: target, noDelay: true });
    relay(incoming, outgoing);
    relay(outgoing, incoming);
    outgoing.on("data", () => answers++);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  /** Ends every connection, and refuses new ones. */
  function cut() {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  }
  scope.defer(cut);
  /** How many chunks of data the target has sent. */
  const countAnswers = () => answers;
  return { port: /** @type {AddressInfo} */ (proxy.address()).port, cut, countAnswers };
}

/**
 * Gives a repeatable source of random numbers from 0 to 1. It is a linear congruential generator.
 * @param {number} state
 */
export function seeded(state) {
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
